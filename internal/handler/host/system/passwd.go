package system

import (
	"context"
	"math/big"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"golang.org/x/sync/semaphore"

	"github.com/reeve/reeve/internal/handler"
)

// localUser and localGroup are lines of /etc/passwd and /etc/group. Accounts from a directory service are
// not managed.
type (
	localUser struct {
		name, home, shell string
		uid, gid          int64
	}
	localGroup struct {
		name    string
		gid     int64
		members []string
	}
)

// accountLock lets one account program run at a time. They lock the files themselves, but soon give up
// waiting for each other.
var accountLock = semaphore.NewWeighted(1)

func changeAccounts(ctx context.Context, log *handler.Log, words ...string) error {
	return whileHolding(ctx, accountLock, func() error { return runTool(ctx, log, words...) })
}

// readTable returns the lines that have enough fields.
func readTable(path string, fields int) ([][]string, error) {
	data, err := os.ReadFile(path)
	var rows [][]string
	for line := range strings.Lines(string(data)) {
		if row := strings.Split(strings.TrimSuffix(line, "\n"), ":"); len(row) >= fields && checkAccountName(row[0]) == nil {
			rows = append(rows, row)
		}
	}
	return rows, err
}

func localUsers() ([]localUser, error) {
	rows, err := readTable("/etc/passwd", 7)
	var users []localUser
	for _, row := range rows {
		uid, badUID := strconv.ParseInt(row[2], 10, 64)
		if gid, badGID := strconv.ParseInt(row[3], 10, 64); badUID == nil && badGID == nil {
			users = append(users, localUser{name: row[0], uid: uid, gid: gid, home: row[5], shell: row[6]})
		}
	}
	return users, err
}

func localGroups() ([]localGroup, error) {
	rows, err := readTable("/etc/group", 4)
	var groups []localGroup
	for _, row := range rows {
		if gid, err := strconv.ParseInt(row[2], 10, 64); err == nil {
			groups = append(groups, localGroup{name: row[0], gid: gid, members: strings.Split(row[3], ",")})
		}
	}
	return groups, err
}

func findGroup(groups []localGroup, name string) (localGroup, bool) {
	if i := slices.IndexFunc(groups, func(g localGroup) bool { return g.name == name }); i >= 0 {
		return groups[i], true
	}
	return localGroup{}, false
}

var accountName = regexp.MustCompile(`^[0-9]*[A-Za-z_][A-Za-z0-9_.@-]*\$?$`)

func checkAccountName(name string) error {
	if !accountName.MatchString(name) || len(name) > 32 {
		return errors.New("must be at most 32 letters, digits and _ . @ -, and begin with a letter or _, after any digits")
	}
	return nil
}

const maxAccountID = 1<<32 - 2

func checkAccountID(value cty.Value) error {
	if id, accuracy := value.AsBigFloat().Int64(); accuracy != big.Exact || id < 0 || id > maxAccountID {
		return errors.New("must be a whole number from 0 to 4294967294")
	}
	return nil
}

// option returns a flag and its value as one word, so that the value cannot be taken for another flag.
func option(flag string, value cty.Value) string {
	if value.Type() == cty.Number {
		return flag + "=" + value.AsBigFloat().Text('f', 0)
	}
	return flag + "=" + value.AsString()
}
