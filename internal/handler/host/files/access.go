package files

import (
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strconv"
	"syscall"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler/host/account"
	"github.com/reeve/reeve/internal/handler/host/resource"
)

// unmanaged, as a mode, owner or group, means to leave that as it is.
const unmanaged = account.AnyID

// access is a file's mode bits, owner and group. Each may be unmanaged.
type access struct{ mode, uid, gid int }

var octalMode = regexp.MustCompile(`^0?[0-7]{3,4}$`)

// parseMode reads octal digits. The empty text gives unmanaged.
func parseMode(text string) (int, error) {
	if text == "" {
		return unmanaged, nil
	}
	if !octalMode.MatchString(text) {
		return unmanaged, errors.New(`must be three or four octal digits, such as "0644" or "2755"`)
	}
	mode, err := strconv.ParseInt(text, 8, 0)
	return int(mode), err
}

func accessOf(info fs.FileInfo) access {
	stat := info.Sys().(*syscall.Stat_t)
	return access{mode: int(stat.Mode & 0o7777), uid: int(stat.Uid), gid: int(stat.Gid)}
}

// or returns a, with its unmanaged fields taken from other.
func (a access) or(other access) access {
	pick := func(own, fallback int) int {
		if own == unmanaged {
			return fallback
		}
		return own
	}
	return access{pick(a.mode, other.mode), pick(a.uid, other.uid), pick(a.gid, other.gid)}
}

// applyTo gives a file this access. It sets the mode last, since chown clears setuid and setgid.
func (a access) applyTo(file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	has := accessOf(info)
	want := a.or(has)
	if want == has {
		return nil
	}
	if want.uid != has.uid || want.gid != has.gid {
		if err := file.Chown(want.uid, want.gid); err != nil {
			return errors.Annotatef(err, "giving the file to %s:%s", account.UserName(want.uid), account.GroupName(want.gid))
		}
	}
	if err := syscall.Fchmod(int(file.Fd()), uint32(want.mode)); err != nil {
		return errors.Annotatef(err, "setting the mode to %04o", want.mode)
	}
	// The kernel silently drops setgid if the agent is not in the file's group.
	if info, err = file.Stat(); err == nil && accessOf(info).mode != want.mode {
		return errors.Errorf("the mode became %04o, not %04o; the agent's user or this file system cannot set it",
			accessOf(info).mode, want.mode)
	}
	return err
}

// checkAccess checks mode, owner and group.
func checkAccess(c *resource.Checker) {
	c.Text("mode", func(mode string) error {
		if mode == "" {
			return resource.CheckWord(mode)
		}
		_, err := parseMode(mode)
		return err
	})
	c.Text("owner", resource.CheckWord)
	c.Text("group", resource.CheckWord)
}

func declaredAccess(file cty.Value) (want access, err error) {
	if want.mode, err = parseMode(resource.Text(file, "mode")); err != nil {
		return want, errors.Annotate(err, "mode")
	}
	if want.uid, err = account.UserID(resource.Text(file, "owner")); err != nil {
		return want, errors.Annotate(err, "owner")
	}
	want.gid, err = account.GroupID(resource.Text(file, "group"))
	return want, errors.Annotate(err, "group")
}

// accessDrift is driftOf for mode, owner and group.
func accessDrift(state cty.Value, found access) map[string]cty.Value {
	drift := map[string]cty.Value{}
	differs := func(name string, resolve func(string) (int, error), actual int) bool {
		wanted, err := resolve(resource.Text(state, name))
		return err != nil || wanted != unmanaged && wanted != actual
	}
	if differs("mode", parseMode, found.mode) {
		drift["mode"] = cty.StringVal(fmt.Sprintf("%04o", found.mode))
	}
	if differs("owner", account.UserID, found.uid) {
		drift["owner"] = cty.StringVal(account.UserName(found.uid))
	}
	if differs("group", account.GroupID, found.gid) {
		drift["group"] = cty.StringVal(account.GroupName(found.gid))
	}
	return drift
}
