//go:build !linux

package testhost

import (
	"context"

	"github.com/juju/errors"
)

// Run needs Linux.
func (Host) Run(context.Context, string) ([]byte, error) {
	return nil, errors.NotSupportedf("systemd on this system")
}
