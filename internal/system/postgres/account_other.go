//go:build !linux

package postgres

import (
	"os"
	"syscall"

	"github.com/juju/errors"
)

// account is who PostgreSQL runs as: here, always the user of this process.
type account struct{}

func chooseAccount(*folder, installation) (account, error) {
	if os.Geteuid() == 0 {
		return account{}, errors.NewNotSupported(nil,
			"PostgreSQL does not run as root; run this as an ordinary user, or name a server with --database")
	}
	return account{}, nil
}

func (account) attributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{} }
