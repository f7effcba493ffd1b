package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/juju/errors"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/system/atomicfile"
)

// loginFile returns where login keeps its token, or nothing if the user has no home.
func loginFile() string {
	// The XDG specification says to ignore a relative path.
	if dir := os.Getenv("XDG_CONFIG_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "reeve", "token")
	}
	if home, err := os.UserHomeDir(); err == nil {
		return filepath.Join(home, ".config", "reeve", "token")
	}
	return ""
}

func isLoggedIn() bool {
	_, err := os.Lstat(loginFile())
	return err == nil
}

func (a *app) loginCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "login [TOKEN]",
		Short: "Save a token for later commands",
		Long: `Check a user's token with its controller, and save it in ~/.config/reeve/token, in
place of any before it. Without TOKEN it is read from --token-file or from stdin, and
so stays out of the shell's history. --token-file and REEVE_TOKEN still come first.`,
		Example: `  reeve login            # asks for the token, and does not show it
  reeve login < alice.token`,
		Args: asInUse,
		RunE: func(command *cobra.Command, args []string) (err error) {
			var text string
			switch {
			case len(args) > 0 && a.tokenFile != "":
				return usageError(command, errors.New("give either TOKEN or --token-file"))
			case len(args) > 0:
				if info, err := os.Stat(args[0]); err == nil && !info.IsDir() {
					return errors.Errorf("%s is a file; to read the token in it, run `%s login --token-file %s`",
						args[0], shellWord(a.program), shellWord(args[0]))
				}
				text = args[0]
			case a.tokenFile != "":
				text, _, err = a.findToken()
			default:
				text, err = a.readSecret(command.Context())
			}
			if err != nil {
				return err
			}
			return a.login(command.Context(), text)
		},
	}
}

func (a *app) login(ctx context.Context, text string) error {
	path := loginFile()
	if path == "" {
		return errors.New("there is nowhere to save the token, because neither XDG_CONFIG_HOME nor HOME is set")
	}
	token, err := auth.ParseToken(text)
	if err != nil {
		return err
	}
	c, err := client.New(text)
	if err != nil {
		return err
	}
	defer c.Close()
	if _, err := c.ListEnvironments(ctx, &adminv1.ListEnvironmentsRequest{PageSize: 1}); err != nil {
		return errors.Annotate(err, "the token is not saved")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return errors.Annotate(err, "saving the token")
	}
	if err := atomicfile.Write(path, []byte(token.String()+"\n")); err != nil {
		return err
	}
	if os.Getenv("REEVE_TOKEN") != "" {
		a.say("Warning: REEVE_TOKEN is set, and commands use that one until it is unset.")
	}
	return a.print(fmt.Sprintf("Logged in to %s. The token is saved in %s.\n", token.Addresses[0], path))
}

// readSecret reads a line from stdin. A terminal is asked for it, and does not show it.
func (a *app) readSecret(ctx context.Context) (string, error) {
	const longest = 64 << 10
	read := func() (string, error) {
		line, _ := bufio.NewReader(io.LimitReader(os.Stdin, longest)).ReadString('\n') // what is cut short fails its checksum
		return line, nil
	}
	if fd := int(os.Stdin.Fd()); term.IsTerminal(fd) {
		// The echo goes off before the prompt, or a quick answer would show.
		before, err := term.MakeRaw(fd)
		if err != nil {
			return "", errors.Trace(err)
		}
		defer func() { _ = term.Restore(fd, before) }()
		read = func() (string, error) {
			line, err := term.NewTerminal(struct {
				io.Reader
				io.Writer
			}{os.Stdin, os.Stderr}, "").ReadPassword("Token: ")
			if errors.Is(err, io.EOF) { // Ctrl-C or Ctrl-D
				fmt.Fprint(os.Stderr, "\r\n")
				return "", errors.New("interrupted")
			} else if errors.Is(err, term.ErrPasteIndicator) {
				return line, nil
			}
			return line, err
		}
	}
	var line string
	ended := make(chan error, 1)
	// A read cannot be called off. After an interrupt it ends with the process.
	go func() {
		var err error
		line, err = read()
		ended <- err
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case err := <-ended:
		return strings.TrimSpace(line), err
	}
}

func (a *app) logoutCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "logout",
		Short:   "Delete the token that login saved",
		Long:    "Delete the token that login saved. That does not revoke it.",
		Example: "  reeve logout",
		Args:    asInUse,
		RunE: func(*cobra.Command, []string) error {
			if err := os.Remove(loginFile()); errors.Is(err, fs.ErrNotExist) {
				return a.print("No token is saved.\n")
			} else if err != nil {
				return err
			}
			return a.print("Logged out.\n")
		},
	}
}
