// Package session holds what all commands share during one run of the program: its outputs, its
// questions to the user, the chosen environment, and the token by which it reaches a controller.
package session

import (
	"context"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/client"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/cli/terminal"
	"github.com/reeve/reeve/internal/model"
)

// ExitCode is the error of a command that has already said why it ends.
type ExitCode int

// The exit codes other than 0.
const (
	ExitFailed  ExitCode = 1
	ExitChanges ExitCode = 2 // only under plan --detailed-exitcode
	ExitWaiting ExitCode = 3
)

func (c ExitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// Session is one run of the program.
type Session struct {
	// Program is the program's name as it was invoked. Suggested commands start with it.
	Program string
	// Stdout and Stderr escape control characters, since much of what they carry comes from agents.
	Stdout, Stderr io.Writer
	// Results and Progress are the screens under Stdout and Stderr, for text that has colour or is redrawn.
	Results, Progress *terminal.Screen

	// Client is nil until a command connects.
	Client *client.Client

	// These hold --env, --token-file and --verbose.
	Environment string
	TokenFile   string
	Verbose     bool
}

// New returns a session on the process's standard output and standard error.
func New(program string) *Session {
	results, progress := terminal.NewScreen(os.Stdout), terminal.NewScreen(os.Stderr)
	return &Session{Program: program, Results: results, Progress: progress, Stdout: render.Safe(results), Stderr: render.Safe(progress)}
}

// Print writes a result. The command must fail if that does.
func (s *Session) Print(text string) error {
	_, err := io.WriteString(s.Stdout, text)
	return err
}

// Printf is Print with a format.
func (s *Session) Printf(format string, args ...any) error {
	return s.Print(fmt.Sprintf(format, args...))
}

// Say writes a line of progress.
func (s *Session) Say(format string, args ...any) { fmt.Fprintf(s.Stderr, format+"\n", args...) }

// Warn writes a line for each warning.
func (s *Session) Warn(warnings []string) {
	for _, warning := range warnings {
		s.Say("Warning: %s", warning)
	}
}

// Complain writes an error. If that fails, there is nowhere left to say so.
func (s *Session) Complain(err error) {
	_ = s.Progress.Paint(s.Progress.Palette.Error(strings.TrimPrefix(strings.TrimSpace(err.Error()), "Error: ")))
}

// CanAsk returns an error if there is no terminal to ask on. Commands call it before slow work
// that would end in a question.
func CanAsk() error {
	if !terminal.Is(os.Stdin) {
		return errors.New("this needs a confirmation, and there is no terminal to ask on; pass --yes to go ahead without one")
	}
	return nil
}

// Confirm asks a question, and returns an error that ends the command unless the answer is yes.
func (s *Session) Confirm(ctx context.Context, question string) error {
	if err := CanAsk(); err != nil {
		return err
	}
	if !s.Ask(ctx, question) {
		s.Say("Cancelled. Nothing was changed.")
		return ExitFailed
	}
	return nil
}

// Ask asks a question, and reports whether the answer is exactly "yes".
func (s *Session) Ask(ctx context.Context, question string) bool {
	fmt.Fprintf(s.Stderr, "\n%s Only \"yes\" will do: ", question)
	answer, err := terminal.ReadLine(ctx)
	if err != nil {
		s.Say("")
	}
	return answer == "yes"
}

// Suggest returns a command line for the user to run, which reaches the same controller and environment as
// this one.
func (s *Session) Suggest(words ...string) string {
	words = append([]string{s.Program}, words...)
	if s.Environment != model.DefaultEnvironment || os.Getenv("REEVE_ENV") != "" {
		words = append(words, "-e", s.Environment)
	}
	if s.TokenFile != "" {
		words = append(words, "--token-file", s.TokenFile)
	}
	for i, word := range words {
		words[i] = ShellWord(word)
	}
	return strings.Join(words, " ")
}

var plainWord = regexp.MustCompile(`^[\w./:@%+=,-]+$`)

// ShellWord quotes a word for a shell, if it needs that.
func ShellWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
