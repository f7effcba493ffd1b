package diff

import (
	"unique"

	"github.com/reeve/reeve/internal/model/packed"
)

// MaxShownTexts bounds the bytes of long strings that one answer has in its nodes, and likewise in its JSON.
const MaxShownTexts = 16 << 20

// Allowance keeps an answer small when thousands of resources have the same long string, or a few have a huge one. Such
// a string is then given by its size and its hash. The zero Allowance is ready, and a nil one allows all.
type Allowance struct {
	compared      map[[2]packed.Text]bool
	nodes, inJSON int
}

// Within returns the pair as a part of an answer that has an allowance.
func (p Pair) Within(a *Allowance) Pair {
	p.allowance = a
	return p
}

// compares reports whether two strings are to be compared line by line. Long ones are, the first time.
func (a *Allowance) compares(before, after string) bool {
	if a == nil || max(len(before), len(after)) < packed.MinText {
		return true
	}
	both := [2]packed.Text{unique.Make(before), unique.Make(after)}
	if a.compared[both] || !spend(&a.nodes, len(before)+len(after)) {
		return false
	}
	if a.compared == nil {
		a.compared = map[[2]packed.Text]bool{}
	}
	a.compared[both] = true
	return true
}

// comparesSecrets is compares for strings that hold secrets. It takes no notice of repeats, since that would show
// which secrets are the same.
func (a *Allowance) comparesSecrets(before, after string) bool {
	return a == nil || max(len(before), len(after)) < packed.MinText || spend(&a.nodes, len(before)+len(after))
}

// forJSON returns a string, or else its summary.
func (a *Allowance) forJSON(text string) string {
	if a == nil || len(text) < packed.MinText || spend(&a.inJSON, len(text)) {
		return text
	}
	return summaryOf(text)
}

func spend(spent *int, bytes int) bool {
	if *spent+bytes > MaxShownTexts {
		return false
	}
	*spent += bytes
	return true
}
