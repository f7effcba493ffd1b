package terminal

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/juju/errors"
	"golang.org/x/term"
)

// Is reports whether a file is a terminal.
func Is(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// ReadLine reads a line from standard input, without the space around it. The end of the input
// ends the line too.
func ReadLine(ctx context.Context) (string, error) {
	const longest = 64 << 10
	return await(ctx, func() (string, error) {
		line, _ := bufio.NewReader(io.LimitReader(os.Stdin, longest)).ReadString('\n') // the caller refuses an incomplete answer
		return line, nil
	})
}

// ReadAll reads standard input to its end, and leaves it as it is.
func ReadAll(ctx context.Context) (string, error) {
	var content []byte
	_, err := await(ctx, func() (_ string, err error) {
		content, err = io.ReadAll(os.Stdin)
		return "", err
	})
	if err != nil { // the read may still be under way
		return "", err
	}
	return string(content), nil
}

// ReadSecret is ReadLine, except that a terminal gets a prompt and does not echo the answer.
func ReadSecret(ctx context.Context, prompt string) (string, error) {
	if !Is(os.Stdin) {
		return ReadLine(ctx)
	}
	// The echo goes off before the prompt, or a quick answer would show.
	fd := int(os.Stdin.Fd())
	before, err := term.MakeRaw(fd)
	if err != nil {
		return "", errors.Trace(err)
	}
	defer func() { _ = term.Restore(fd, before) }()
	return await(ctx, func() (string, error) {
		line, err := term.NewTerminal(struct {
			io.Reader
			io.Writer
		}{os.Stdin, os.Stderr}, "").ReadPassword(prompt)
		if errors.Is(err, io.EOF) { // Ctrl-C or Ctrl-D
			fmt.Fprint(os.Stderr, "\r\n")
			return "", errors.New("interrupted")
		} else if errors.Is(err, term.ErrPasteIndicator) {
			return line, nil
		}
		return line, err
	})
}

// await returns the result of a read, or ctx's error if that ends first. A read from a terminal
// cannot be cancelled, so its goroutine then lasts until the process exits.
func await(ctx context.Context, read func() (string, error)) (string, error) {
	var line string
	ended := make(chan error, 1)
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
