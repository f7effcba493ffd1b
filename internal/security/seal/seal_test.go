package seal

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/juju/errors"
)

func newKey(t *testing.T) *Key {
	t.Helper()
	key, err := NewKey()
	if err != nil {
		t.Fatal(err)
	}
	return key
}

func TestABlobOpensOnlyWholeAndInItsPlace(t *testing.T) {
	key, place, secret := newKey(t), Place{"resource", "12"}, []byte("correct horse")
	blob := key.Seal(secret, place)
	if got, err := key.Open(blob, place); err != nil || !bytes.Equal(got, secret) {
		t.Fatalf("Open = %q, %v", got, err)
	}
	if bytes.Contains(blob, secret) || bytes.Equal(blob, key.Seal(secret, place)) {
		t.Error("the blob gives its content away")
	}
	for _, other := range []Place{{"resource", "13"}, {"resource1", "2"}, {"resource12"}, nil} {
		if _, err := key.Open(blob, other); !errors.Is(err, ErrUnreadable) {
			t.Errorf("at %q: %v", other, err)
		}
	}
	if _, err := newKey(t).Open(blob, place); !errors.Is(err, ErrUnreadable) {
		t.Errorf("under another key: %v", err)
	}
	for i := range blob {
		altered := slices.Clone(blob)
		altered[i] ^= 2
		if _, err := key.Open(altered, place); err == nil {
			t.Errorf("opened with byte %d changed", i)
		}
		if _, err := key.Open(blob[:i], place); err == nil {
			t.Errorf("opened when cut to %d bytes", i)
		}
	}
}

func TestANewMasterKeyLeavesDataAndHashesAlone(t *testing.T) {
	old, next, data := newKey(t), newKey(t), newKey(t)
	blob, hash := data.Seal([]byte("x"), nil), data.Hash("file", []byte("x"))

	unwrapped, err := old.Unwrap(old.Wrap(data))
	if err != nil {
		t.Fatal(err)
	}
	wrapped := next.Wrap(unwrapped)
	if _, err := old.Unwrap(wrapped); !errors.Is(err, ErrUnreadable) {
		t.Errorf("the old master key: %v", err)
	}
	if unwrapped, err = next.Unwrap(wrapped); err != nil {
		t.Fatal(err)
	}
	if got, err := unwrapped.Open(blob, nil); err != nil || string(got) != "x" {
		t.Errorf("Open = %q, %v", got, err)
	}
	if !bytes.Equal(hash, unwrapped.Hash("file", []byte("x"))) {
		t.Error("the hash changed")
	}
	if bytes.Equal(hash, next.Hash("file", []byte("x"))) || bytes.Equal(hash, data.Hash("fil", []byte("ex"))) {
		t.Error("the hash ignores its key or its domain")
	}
}

func TestRacingStartsShareOneKeyFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "master.key")
	if _, err := LoadKeyFile(path); !errors.Is(err, errors.NotFound) {
		t.Fatalf("a missing file: %v", err)
	}
	keys := make([]Ring, 8)
	var group sync.WaitGroup
	for i := range keys {
		group.Go(func() {
			var err error
			if keys[i], err = EnsureKeyFile(path); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if t.Failed() {
		return
	}
	for _, key := range keys {
		if !bytes.Equal(key[0].secret, keys[0][0].secret) {
			t.Fatal("two starts got different keys")
		}
	}
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the key file: %v, %v", info, err)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestAFileThatIsNoKeyIsRefusedAndKept(t *testing.T) {
	for _, content := range []string{"", "password\n", keyFilePrefix + "c2hvcnQ=\n"} {
		path := filepath.Join(t.TempDir(), "master.key")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := EnsureKeyFile(path); !errors.Is(err, errors.NotValid) {
			t.Errorf("%q: %v", content, err)
		}
		if kept, _ := os.ReadFile(path); string(kept) != content {
			t.Errorf("%q became %q", content, kept)
		}
	}
}
