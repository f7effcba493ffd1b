package listing

import (
	"bytes"
	"testing"

	"github.com/juju/errors"

	"github.com/reeve/reeve/state"
)

// FuzzCursor holds that a cursor gives its key back to its own list alone, and that no
// other text does.
func FuzzCursor(f *testing.F) {
	const actionCursor, resourceCursor CursorKind = "actions", "resources"
	f.Add([]byte(`a.b["c"]`), "", uint(3))
	f.Add(state.Position(1<<40).Bookmark(), actionCursor.encode([]byte{0})+"\n", uint(0))
	f.Fuzz(func(t *testing.T, key []byte, text string, at uint) {
		if got, err := actionCursor.decode(text); err == nil && text != "" && actionCursor.encode(got) != text {
			t.Errorf("%q is a second spelling of %q", text, got)
		}
		if len(key) == 0 {
			return
		}
		cursor := actionCursor.encode(key)
		if got, err := actionCursor.decode(cursor); err != nil || !bytes.Equal(got, key) {
			t.Errorf("%q came back as %q and %v", key, got, err)
		}
		if _, err := resourceCursor.decode(cursor); !errors.Is(err, errors.NotValid) {
			t.Errorf("another list answered %v", err)
		}
		mistyped := []byte(cursor)
		mistyped[at%uint(len(cursor))] ^= 1
		if _, err := actionCursor.decode(string(mistyped)); !errors.Is(err, errors.NotValid) {
			t.Errorf("%s, mistyped as %s, gave %v", cursor, mistyped, err)
		}
		if position := KeySequence(key); KeySequence(state.Position(position).Bookmark()) != position {
			t.Errorf("the position %d does not come back", position)
		}
	})
}
