// Package checkpoint turns an environment into the files of a checkpoint and back,
// and packs those as one archive. It uses no database, and no disk but for a Spool.
package checkpoint

import (
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
)

// The files of a checkpoint.
const (
	ReleaseFolder = "release/"
	VariablesFile = "variables.json"
	StateFile     = "terraform.tfstate"
	SchemasFile   = "schemas.json" // only if a provider is used
	ActionsFile   = "actions.jsonl"
	MetadataFile  = "metadata.json"
)

// Checkpoint is a checkpoint with the content of its files.
type Checkpoint struct {
	Origin
	Listing
	// Contents is by path, and lacks the deleted files.
	Contents map[string][]byte
	// Large has the release's large files instead, by SHA-256.
	Large map[string]bundle.Large
}

// Origin says where a checkpoint comes from.
type Origin struct {
	ID          string    `json:"id"`
	Environment string    `json:"environment"`
	Created     time.Time `json:"created"`
}

var (
	idPattern   = regexp.MustCompile(`^[0-9a-f]{16}$`)
	namePattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]{0,62}$`)
)

// NewID returns a random id.
func NewID() string {
	id := make([]byte, 8)
	rand.Read(id)
	return hex.EncodeToString(id)
}

// CheckName refuses what cannot be a name in the registry.
func CheckName(name string) error {
	switch {
	case !namePattern.MatchString(name):
		return invalid("%q cannot be a name in the registry: use up to 63 letters, digits, '.', '-' and '_', starting with a letter or digit", name)
	case idPattern.MatchString(name):
		return invalid("%q cannot be a name in the registry, since it looks like a checkpoint's id", name)
	}
	return nil
}

// Ref names a checkpoint: by its ID, or by a Name in the registry.
type Ref struct {
	ID      string
	Name    string
	Version int // 0 for the newest
}

// ParseRef reads ID, NAME@N or NAME.
func ParseRef(text string) (Ref, error) {
	if idPattern.MatchString(text) {
		return Ref{ID: text}, nil
	}
	name, number, numbered := strings.Cut(text, "@")
	version, err := strconv.ParseUint(number, 10, 31)
	if !namePattern.MatchString(name) || numbered && (err != nil || version == 0) {
		return Ref{}, invalid("%q is neither a checkpoint's id nor a registered name such as web or web@2", text)
	}
	return Ref{Name: name, Version: int(version)}, nil
}

// String returns what ParseRef reads.
func (r Ref) String() string {
	if r.Version > 0 {
		return fmt.Sprintf("%s@%d", r.Name, r.Version)
	}
	return r.ID + r.Name
}

func invalid(format string, args ...any) error {
	return errors.WithType(fmt.Errorf(format, args...), errors.NotValid)
}
