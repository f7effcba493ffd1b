// Package errkind holds the kinds of error that cross the API and that juju/errors
// lacks. It imports nothing of Reeve's, so a client can name them without linking the
// controller's storage.
package errkind

import (
	"fmt"

	"github.com/juju/errors"
)

const (
	// Unavailable means that the database did not answer. A write that fails so may
	// still have been committed.
	Unavailable = errors.ConstError("the database is unavailable")
	// Deposed means that the environment has a later owner, or is gone.
	Deposed = errors.ConstError("this scheduler no longer owns its environment")
	// Stale means that a write was based on what a later release or state import has changed.
	Stale = errors.ConstError("another change came first")
	// InUse means that something cannot be removed as things stand.
	InUse = errors.ConstError("it is in use")
)

// Errorf returns an error of a kind. Its text does not repeat the kind's own.
func Errorf(kind errors.ConstError, format string, args ...any) error {
	return errors.WithType(fmt.Errorf(format, args...), kind)
}

// Invalidf is Errorf for errors.NotValid.
func Invalidf(format string, args ...any) error { return Errorf(errors.NotValid, format, args...) }
