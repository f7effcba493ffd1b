package postgres

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

const (
	superuser  = "reeve"
	port       = "5432" // only a part of the socket's name
	socketName = ".s.PGSQL." + port
	// maxSocketPath is the limit of macOS; that of Linux is a little higher.
	maxSocketPath = 103
)

// URL returns the connection string of the server that lives in dir. It is the
// same whether or not the server is running.
func URL(dir string) string {
	return fmt.Sprintf("postgres://%s@/postgres?host=%s&port=%s&sslmode=disable", superuser, escape(socketDir(dir)), port)
}

// escape writes a space as %20, because libpq reads a plus sign as itself.
func escape(value string) string { return strings.ReplaceAll(url.QueryEscape(value), "+", "%20") }

// socketDir lies inside dir, unless that path is too long for a socket or holds a
// character that separates or quotes the entries of a list of hosts.
func socketDir(dir string) string {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	inside := filepath.Join(dir, "run")
	if len(filepath.Join(inside, socketName)) <= maxSocketPath && !strings.ContainsAny(inside, ",\"\r\n") {
		return inside
	}
	// Not TMPDIR, which may be long too, and may differ from one start to the next.
	sum := sha256.Sum256([]byte(dir))
	return fmt.Sprintf("/tmp/reeve-postgres-%d-%x", os.Geteuid(), sum[:12])
}
