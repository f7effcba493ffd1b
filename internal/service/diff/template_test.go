package diff

import (
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/mask"
)

// Public text is in lower case here. Capitals stand only in secrets and in the old text.
func TestAMaskedTemplateShowsItsPublicTextAndNothingElse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var text, want string
		var spans []model.SecretSpan
		for range rapid.IntRange(1, 4).Draw(t, "secrets") {
			public, secret := rapid.StringMatching(`[ab\n]{1,5}`).Draw(t, "public"), rapid.StringMatching(`(X[XY\n]{0,4})?`).Draw(t, "secret")
			text, want = text+public+secret, want+public+mask.Shown
			spans = append(spans, model.SecretSpan{Start: len(text) - len(secret), End: len(text)})
		}
		end := rapid.StringMatching(`[ab\n]{0,3}`).Draw(t, "end")
		masked, ok := maskLines(text+end, spans)
		if !ok {
			t.Fatal("the spans were refused")
		}
		shown := ""
		for _, node := range masked.compare(rapid.StringMatching(`[abXYZ\n]{0,20}`).Draw(t, "old"), text+end) {
			if node.Op == Remove && node.Before != removedLines || node.Op == Keep && node.Before != node.After {
				t.Fatalf("it shows the old text %q", node.Before)
			}
			shown += node.After
		}
		if shown != want+end {
			t.Fatalf("it shows %q, want %q", shown, want+end)
		}
	})
}

func TestAVeryLongStringShowsAsItsSizeAndHash(t *testing.T) {
	nodes := Pair{Before: cty.StringVal(""), After: cty.StringVal(strings.Repeat("a", 1_000_000))}.Named("content")
	if want := "(1000000 bytes, SHA-256 cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0)"; nodes[0].After != want {
		t.Errorf("it shows %.100q, want %q", nodes[0].After, want)
	}
}
