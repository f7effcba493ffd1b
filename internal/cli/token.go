package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/client"
	"github.com/reeve/reeve/internal/daemon"
	"github.com/reeve/reeve/internal/model"
)

// errNoToken means that no token was given and none lies in the data folder.
const errNoToken = errors.ConstError("no token")

// defaultDataDir is where a server lives unless --data says otherwise, and so where
// a command looks for its token.
func defaultDataDir() (string, error) {
	if dir := os.Getenv("REEVE_DATA"); dir != "" {
		return dir, nil
	}
	// The XDG specification says to ignore a relative path.
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "reeve"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", errors.New("there is no data folder, because neither REEVE_DATA nor HOME is set")
	}
	return filepath.Join(home, ".local", "share", "reeve"), nil
}

// connect returns a client, and where its token came from.
func (a *app) connect() (_ *client.Client, source string, _ error) {
	token, source, err := a.findToken()
	if err != nil {
		return nil, "", err
	}
	c, err := client.New(token)
	return c, source, errors.Annotate(err, source)
}

func (a *app) findToken() (token, source string, _ error) {
	if a.tokenFile != "" {
		data, err := os.ReadFile(a.tokenFile)
		return string(data), a.tokenFile, errors.Annotate(err, "--token-file")
	}
	if token := os.Getenv("REEVE_TOKEN"); token != "" {
		return token, "REEVE_TOKEN", nil
	}
	// One that cannot be read must not turn a command on one controller into one on another.
	if data, err := os.ReadFile(loginFile()); err == nil || isLoggedIn() {
		return string(data), loginFile(), errors.Annotate(err, "reading the token that login saved")
	}
	dir, err := defaultDataDir()
	if err != nil {
		return "", "", errors.WithType(errors.Annotate(err, "no token: set REEVE_TOKEN or pass --token-file"), errNoToken)
	}
	path := filepath.Join(dir, daemon.TokenFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", "", errors.WithType(errors.Errorf("no token: there is no %s\n%s", path, a.tokenAdvice(packagedDataDir)), errNoToken)
	}
	return string(data), path, errors.Annotate(err, "reading the token")
}

// packagedDataDir is the data folder of packaging/reeve-controller.service.
const packagedDataDir = "/var/lib/reeve"

// tokenAdvice goes by whether a service's data folder exists, since only its own user may look inside.
func (a *app) tokenAdvice(serviceDir string) string {
	program := shellWord(a.program)
	if _, err := os.Stat(serviceDir); err == nil {
		return fmt.Sprintf("For the controller in %s, run `sudo cat %s | %s login`. For another, use REEVE_TOKEN or --token-file.",
			serviceDir, shellWord(filepath.Join(serviceDir, daemon.TokenFile)), program)
	}
	return fmt.Sprintf("Start a controller with `%s dev`, or reach one with `%[1]s login`, REEVE_TOKEN or --token-file.", program)
}

// explain adds what to do to an error that may be the fault of the token at source.
func (a *app) explain(err error, source string) error {
	if source == loginFile() {
		source = fmt.Sprintf("`%s login` (%s)", shellWord(a.program), source)
	}
	switch {
	case errors.Is(err, client.ErrUnreachable):
		return errors.Errorf("%v\nThat is where the token from %s points. Is `%s dev` or `%[3]s controller` running?",
			err, source, shellWord(a.program))
	case errors.Is(err, errors.Unauthorized):
		return errors.Errorf("%v\nThe token came from %s.", err, source)
	}
	return err
}

// suggest spells a command that reaches the same controller and environment as this one.
func (a *app) suggest(words ...string) string {
	words = append([]string{a.program}, words...)
	if a.environment != model.DefaultEnvironment || os.Getenv("REEVE_ENV") != "" {
		words = append(words, "-e", a.environment)
	}
	if a.tokenFile != "" {
		words = append(words, "--token-file", a.tokenFile)
	}
	for i, word := range words {
		words[i] = shellWord(word)
	}
	return strings.Join(words, " ")
}

var plainWord = regexp.MustCompile(`^[\w./:@%+=,-]+$`)

func shellWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
