package state_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

func TestACrashAtAnyPointOfARotationLosesNothing(t *testing.T) {
	t.Parallel()
	config, ctx := newConfig(t), t.Context()
	db := open(t, config)
	// opens reports whether a controller with a key file of some content could start now.
	opens := func(content []byte) bool {
		next := config
		next.KeyFile = filepath.Join(t.TempDir(), "key")
		ok(t, os.WriteFile(next.KeyFile, content, 0o600))
		started, err := state.Open(ctx, next)
		if errors.Is(err, state.ErrRefused) {
			return false
		}
		ok(t, err)
		defer started.Close()
		return started.CA().Fingerprint() == db.CA().Fingerprint()
	}
	old := must(os.ReadFile(config.KeyFile))
	wrapped := func() (data []byte) {
		ok(t, pg.Pool(db).QueryRow(ctx, `SELECT data_key FROM keyring`).Scan(&data))
		return data
	}
	before := wrapped()

	// Until the row changes, the file may end at any byte of the addition.
	must(seal.AddKey(config.KeyFile))
	extended := must(os.ReadFile(config.KeyFile))
	for end := len(old); end <= len(extended); end++ {
		ok(t, os.WriteFile(config.KeyFile, extended[:end], 0o600))
		must(must(seal.LoadKeyFile(config.KeyFile)).Unwrap(before))
	}
	torn := extended[:len(old)+30]
	equal(t, "whether a torn file opens the database", opens(torn), true)

	ok(t, os.WriteFile(config.KeyFile, torn, 0o600))
	keys := must(db.RotateKey(ctx, ""))
	equal(t, "the keys", must(db.Keys(ctx)), state.Keys{config.KeyFile, []string{keys.IDs[0], keys.InUse}, keys.InUse})
	rotated := must(os.ReadFile(config.KeyFile))
	equal(t, "whether the new file opens it", opens(rotated), true)
	equal(t, "the new file as Windows saves it", opens([]byte("\ufeff"+strings.ReplaceAll(string(rotated), "\n", "\r\n"))), true)
	equal(t, "the new key alone", opens(rotated[len(torn):]), true)
	equal(t, "the old key alone", opens(old), false)
	must(must(seal.LoadKeyFile(config.KeyFile)).Unwrap(before)) // as an earlier backup needs

	var racing sync.WaitGroup
	for range 6 {
		racing.Go(func() { must(db.RotateKey(ctx, "")) })
	}
	racing.Wait()
	keys = must(db.Keys(ctx))
	if len(keys.IDs) != 8 || !slices.Contains(keys.IDs[2:], keys.InUse) {
		t.Errorf("after rotations that raced: %+v", keys)
	}
}

func TestSeveralControllersRotateOnlyToAKeyThatWasHandedOut(t *testing.T) {
	t.Parallel()
	config, ctx := newConfig(t), t.Context()
	db := open(t, config)
	ok(t, db.Renew(ctx, "one", nil, time.Hour))
	ok(t, db.Renew(ctx, "two", nil, time.Hour))
	before := must(db.Keys(ctx))
	fails(t, "a new key", errOf(db.RotateKey(ctx, "")), state.ErrInUse)
	fails(t, "a key that the file lacks", errOf(db.RotateKey(ctx, "00000000")), errors.NotFound)
	equal(t, "the keys", must(db.Keys(ctx)), before)

	added := must(seal.AddKey(config.KeyFile)).ID()
	equal(t, "the key in use once one is added", must(db.Keys(ctx)).InUse, before.InUse)
	must(db.RotateKey(ctx, added))
	equal(t, "the key in use after a start", must(open(t, config).Keys(ctx)).InUse, added)
}
