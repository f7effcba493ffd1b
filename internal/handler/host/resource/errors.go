package resource

import (
	"io/fs"
	"syscall"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler"
)

const (
	// ErrInUse, from Kind.Remove, says that a destroy should leave the thing in place and still succeed.
	ErrInUse = errors.ConstError("in use")
	// ErrStopped says that a program was stopped because its action's context ended.
	ErrStopped = errors.ConstError("the command was stopped")
)

// NoAnswerIfStopped adds handler.ErrNoAnswer to ErrStopped. A program that was stopped has not failed:
// nobody knows how much of its work it did.
func NoAnswerIfStopped(err error) error {
	if errors.Is(err, ErrStopped) {
		return errors.WithType(err, handler.ErrNoAnswer)
	}
	return err
}

// IsMissing reports whether an error says that nothing is at a path.
func IsMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}
