package session

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/client"
	"github.com/reeve/reeve/internal/daemon"
)

// ErrNoToken means that no token was given and none lies in the data folder.
const ErrNoToken = errors.ConstError("no token")

// Connect sets Client, which the caller must close, and returns where its token came from.
func (s *Session) Connect() (source string, _ error) {
	token, source, err := s.FindToken()
	if err != nil {
		return "", err
	}
	s.Client, err = client.New(token)
	return source, errors.Annotate(err, source)
}

// FindToken returns the token to use, and where it came from. It looks at --token-file, REEVE_TOKEN, the
// LoginFile and the data folder, in that order.
func (s *Session) FindToken() (token, source string, _ error) {
	if s.TokenFile != "" {
		data, err := os.ReadFile(s.TokenFile)
		return string(data), s.TokenFile, errors.Annotate(err, "--token-file")
	}
	if token := os.Getenv("REEVE_TOKEN"); token != "" {
		return token, "REEVE_TOKEN", nil
	}
	// A saved token that cannot be read is an error. Going on to the next place could reach another
	// controller.
	if data, err := os.ReadFile(LoginFile()); err == nil || IsLoggedIn() {
		return string(data), LoginFile(), errors.Annotate(err, "reading the token that login saved")
	}
	dir, err := DefaultDataDir()
	if err != nil {
		return "", "", errors.WithType(errors.Annotate(err, "no token: set REEVE_TOKEN or pass --token-file"), ErrNoToken)
	}
	path := filepath.Join(dir, daemon.TokenFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", "", errors.WithType(errors.Errorf("no token: there is no %s\n%s", path, s.tokenAdvice(packagedDataDir)), ErrNoToken)
	}
	return string(data), path, errors.Annotate(err, "reading the token")
}

// packagedDataDir is the data folder of packaging/reeve-controller.service.
const packagedDataDir = "/var/lib/reeve"

// tokenAdvice says how to get a token. It only checks that the data folder of a packaged controller
// exists, since only that service's user may look inside.
func (s *Session) tokenAdvice(serviceDir string) string {
	program := ShellWord(s.Program)
	if _, err := os.Stat(serviceDir); err == nil {
		return fmt.Sprintf("For the controller in %s, run `sudo cat %s | %s login`. For another, use REEVE_TOKEN or --token-file.",
			serviceDir, ShellWord(filepath.Join(serviceDir, daemon.TokenFile)), program)
	}
	return fmt.Sprintf("Start a controller with `%s dev`, or reach one with `%[1]s login`, REEVE_TOKEN or --token-file.", program)
}

// ExplainTokenError adds advice to an error that the token from source may have caused.
func (s *Session) ExplainTokenError(err error, source string) error {
	if source == LoginFile() {
		source = fmt.Sprintf("`%s login` (%s)", ShellWord(s.Program), source)
	}
	switch {
	case errors.Is(err, client.ErrUnreachable):
		return errors.Errorf("%v\nThat is where the token from %s points. Is `%s dev` or `%[3]s controller` running?",
			err, source, ShellWord(s.Program))
	case errors.Is(err, errors.Unauthorized):
		return errors.Errorf("%v\nThe token came from %s.", err, source)
	}
	return err
}
