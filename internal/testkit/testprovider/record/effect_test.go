package record

import (
	"os"
	"slices"
	"testing"
)

func TestOnlyWhatTookPlaceIsAnEffect(t *testing.T) {
	f := Folder(t.TempDir())
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	a := Object{ID: "a"}
	must(f.Apply(Create, a))
	between, err := f.Now()
	must(err)

	// These are what a provider leaves that is killed just before its rename.
	must(os.WriteFile(f.path("proofs/draft"), nil, 0o600))
	must(f.appendTo(effectsFile, entry{Effect{Op: Create, Object: Object{ID: "b"}}, "proofs/draft"}))
	must(f.appendTo(effectsFile, entry{Effect{Op: Delete, Object: a}, "proofs/grave"}))

	must(f.Apply(Update, a))
	must(f.Apply(Delete, a))
	must(f.Apply(Delete, a))
	if f.Apply(Update, a) == nil {
		t.Error("an update brought a deleted object back")
	}
	effects, err := f.Effects()
	must(err)
	var got []string
	for i, effect := range effects {
		got = append(got, string(effect.Op)+" "+effect.Object.ID)
		if (effect.At < between) != (i == 0) {
			t.Errorf("%+v is on the wrong side of %d", effect, between)
		}
	}
	if want := []string{"create a", "update a", "delete a"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
