package install

import (
	"context"
	"encoding/hex"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"github.com/juju/errors"
	"go.uber.org/zap"
	"golang.org/x/mod/sumdb/dirhash"

	"github.com/reeve/reeve/internal/fetch"
	"github.com/reeve/reeve/internal/handler/provider"
)

// The cache has a folder for each version and platform. A version may have been built more than once, so
// that folder has an entry for each archive, named by its SHA-256. An entry appears whole, by a rename
// under the folder's lock, so readers need no lock.
const (
	lockName    = "lock"
	scratchName = "scratch" // belongs to the holder of the lock
	packageName = "package" // in an entry: the archive's files
	recordName  = "h1"      // in an entry: their hash
)

const lockPoll = 50 * time.Millisecond

// errNotLocked is the kind of a package that is as it was published, but not as the lock file has it.
const errNotLocked = errors.ConstError("not in the lock file")

var limits = fetch.Limits{Entries: 10_000, Bytes: 4 << 30}

type cache struct {
	logger *zap.Logger
	// intact holds the provider.Stamp of each binary whose package this process has hashed.
	intact sync.Map
}

// archive is a provider's zip file.
type archive struct {
	path      string
	published []string // what its server says that it hashes to; empty if nothing
}

// hashes is what a package is known by in a lock file: zh for its archive, h1 for its files.
type hashes struct{ zh, h1 string }

// among reports whether either is in a list. An empty list asks for nothing.
func (h hashes) among(list []string) bool {
	return len(list) == 0 || slices.Contains(list, h.zh) || slices.Contains(list, h.h1)
}

// ensure returns the binary of an intact entry that the lock file accepts. If there is
// none it calls get, which may use a scratch folder, and makes one.
func (c *cache) ensure(ctx context.Context, versionDir string, locked []string, get func(scratch string) (archive, error)) (string, error) {
	if binary, ok := c.find(versionDir, locked); ok {
		return binary, nil
	}
	if err := os.MkdirAll(versionDir, 0o755); err != nil {
		return "", errors.Annotate(err, "making the provider cache (see --provider-cache)")
	}
	lock := flock.New(filepath.Join(versionDir, lockName))
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return "", errors.Annotatef(err, "locking %s", versionDir)
	}
	defer lock.Close()
	if binary, ok := c.find(versionDir, locked); ok {
		return binary, nil
	}

	scratch := filepath.Join(versionDir, scratchName)
	if err := os.RemoveAll(scratch); err != nil { // a killed process leaves it
		return "", errors.Trace(err)
	}
	if err := os.Mkdir(scratch, 0o755); err != nil {
		return "", errors.Trace(err)
	}
	defer os.RemoveAll(scratch)
	a, err := get(scratch)
	if err != nil {
		return "", err
	}
	draft := filepath.Join(scratch, "entry")
	h, err := prepare(a, draft, locked)
	if err != nil {
		return "", err
	}
	entry := filepath.Join(versionDir, strings.TrimPrefix(h.zh, "zh:"))
	if err := os.RemoveAll(entry); err != nil { // if it is there, it is damaged
		return "", errors.Trace(err)
	}
	// Nothing is synced. An entry that a power cut damages fails the next process's check, and is fetched
	// again.
	if err := os.Rename(draft, entry); err != nil {
		return "", errors.Trace(err)
	}
	binary, err := binaryIn(entry)
	if err == nil {
		c.intact.Store(binary, provider.StampOf(binary))
	}
	return binary, err
}

// prepare checks an archive, and makes an entry of it.
func prepare(a archive, entry string, locked []string) (hashes, error) {
	sum, err := provider.SumFile(a.path)
	if err != nil {
		return hashes{}, err
	}
	files := filepath.Join(entry, packageName)
	if err := fetch.Unpack(a.path, fetch.Zip, files, limits); err != nil {
		return hashes{}, err
	}
	h := hashes{zh: "zh:" + sum}
	if h.h1, err = dirhash.HashDir(files, "", dirhash.Hash1); err != nil {
		return hashes{}, errors.Annotate(err, "hashing the package")
	}
	if !h.among(a.published) {
		return hashes{}, fetch.Invalidf("the download (%s) does not have the checksum that its server gives for it", h.zh)
	}
	if !h.among(locked) {
		return hashes{}, errors.WithType(fetch.Invalidf("the package (%s, %s) matches no hash in .terraform.lock.hcl; "+
			"if that file was made on another platform, run `tofu providers lock -platform=%s` and release again", h.h1, h.zh, provider.Platform), errNotLocked)
	}
	binary, err := binaryIn(entry)
	if err != nil {
		return hashes{}, err
	}
	if err := os.Chmod(binary, 0o755); err != nil { // not every zip file has modes
		return hashes{}, errors.Trace(err)
	}
	return h, errors.Trace(os.WriteFile(filepath.Join(entry, recordName), []byte(h.h1), 0o644))
}

func (c *cache) find(versionDir string, locked []string) (binary string, ok bool) {
	for _, sum := range entries(versionDir) {
		entry := filepath.Join(versionDir, sum)
		record, _ := os.ReadFile(filepath.Join(entry, recordName)) // without it, the check fails
		h := hashes{zh: "zh:" + sum, h1: string(record)}
		if !h.among(locked) {
			continue
		}
		binary, err := c.check(entry, h.h1)
		if err == nil {
			return binary, true
		}
		c.logger.Warn("passing over a damaged provider in the cache", zap.String("folder", entry), zap.Error(err))
	}
	return "", false
}

// check hashes a package on its first use, and again if its binary has changed.
func (c *cache) check(entry, h1 string) (string, error) {
	binary, err := binaryIn(entry)
	if err != nil {
		return "", err
	}
	now := provider.StampOf(binary)
	if known, _ := c.intact.Load(binary); known == now {
		return binary, nil
	}
	got, err := dirhash.HashDir(filepath.Join(entry, packageName), "", dirhash.Hash1)
	if err != nil {
		return "", errors.Trace(err)
	} else if got != h1 {
		return "", errors.New("its files have changed")
	}
	c.intact.Store(binary, now)
	return binary, nil
}

func binaryIn(entry string) (string, error) {
	binary := provider.ProgramIn(filepath.Join(entry, packageName))
	if binary == "" {
		return "", fetch.Invalidf("the package has no file named %s*", provider.BinaryPrefix)
	}
	return binary, nil
}

// entries lists the entries in a version's folder.
func entries(versionDir string) []string {
	return slices.DeleteFunc(provider.Names(versionDir), func(name string) bool {
		_, err := hex.DecodeString(name)
		return err != nil
	})
}
