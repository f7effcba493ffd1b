// Package account converts between the names and the numbers of the host's users and groups.
package account

import (
	"os/user"
	"strconv"

	"github.com/juju/errors"
)

// AnyID stands for no particular user or group, as it does for chown.
const AnyID = -1

// UserID returns the id of a user who is given by name or by number. The empty name gives AnyID.
func UserID(name string) (int, error) {
	return resolveID(name, "user", func() (string, error) {
		account, err := user.Lookup(name)
		if err != nil {
			return "", err
		}
		return account.Uid, nil
	})
}

// GroupID is UserID for a group.
func GroupID(name string) (int, error) {
	return resolveID(name, "group", func() (string, error) {
		group, err := user.LookupGroup(name)
		if err != nil {
			return "", err
		}
		return group.Gid, nil
	})
}

func resolveID(name, kind string, lookup func() (string, error)) (int, error) {
	if name == "" {
		return AnyID, nil
	}
	if id, err := strconv.ParseUint(name, 10, 32); err == nil {
		return int(id), nil
	}
	id, err := lookup()
	if err != nil {
		return AnyID, errors.Annotatef(err, "finding the %s %q on this host", kind, name)
	}
	return strconv.Atoi(id)
}

// UserName returns the name of a user, or the number if the host has none.
func UserName(id int) string {
	if account, err := user.LookupId(strconv.Itoa(id)); err == nil {
		return account.Username
	}
	return strconv.Itoa(id)
}

// GroupName is UserName for a group.
func GroupName(id int) string {
	if group, err := user.LookupGroupId(strconv.Itoa(id)); err == nil {
		return group.Name
	}
	return strconv.Itoa(id)
}
