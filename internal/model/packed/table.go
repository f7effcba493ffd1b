package packed

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"unique"

	"github.com/juju/errors"
)

// Table holds the texts of some values once each, by their SHA-256 in hex. The zero Table is empty and ready.
// In JSON it is a list of the texts in base64.
type Table struct {
	texts map[string]Text
	sums  map[Text]string
	bytes int64
}

// Sum returns the SHA-256 of a string, in hex.
func Sum(text string) string {
	hash := sha256.New()
	writeText(hash, text)
	return hex.EncodeToString(hash.Sum(nil))
}

// Add adds a text that was stored or received.
func (t *Table) Add(content []byte) { t.add(unique.Make(string(content))) }

func (t *Table) add(text Text) (sum string) {
	if sum, ok := t.sums[text]; ok {
		return sum
	}
	if t.texts == nil {
		t.texts, t.sums = map[string]Text{}, map[Text]string{}
	}
	sum = Sum(text.Value())
	t.texts[sum], t.sums[text] = text, sum
	t.bytes += int64(len(text.Value()))
	return sum
}

// IsZero reports whether it is empty.
func (t Table) IsZero() bool { return len(t.texts) == 0 }

// Bytes returns the size of its texts.
func (t Table) Bytes() int64 { return t.bytes }

// Content returns a copy of the text that has a sum.
func (t Table) Content(sum string) []byte { return []byte(t.texts[sum].Value()) }

// Contents returns a copy of each text, in the order of their sums.
func (t Table) Contents() (all [][]byte) {
	for _, sum := range slices.Sorted(maps.Keys(t.texts)) {
		all = append(all, t.Content(sum))
	}
	return all
}

// Detach moves the texts of some data into the table. The data is then good only for being written out.
func (t *Table) Detach(all ...*Data) {
	for _, d := range all {
		if d.gaps = slices.Clone(d.gaps); d.isDetached() {
			continue
		}
		for i, gap := range d.gaps {
			d.gaps[i] = Gap{At: gap.At, Sum: t.add(gap.text)}
		}
	}
}

// Attach undoes Detach. It looks only in this table, so nobody gets a text of the process by knowing its sum.
func (t Table) Attach(all ...*Data) error {
	for _, d := range all {
		if !d.isDetached() {
			continue
		}
		whole := Data{d.rest, slices.Clone(d.gaps)}
		for i, gap := range d.gaps {
			text, ok := t.texts[gap.Sum]
			if !ok {
				return errors.New("a long string of a value is missing") // its sum would help to guess a secret
			}
			whole.gaps[i] = Gap{At: gap.At, text: text}
		}
		if whole.Len() > math.MaxInt32 {
			return errors.New("a value is larger than any that Reeve writes")
		}
		*d = whole
	}
	return nil
}

func (t Table) MarshalJSON() ([]byte, error) { return json.Marshal(t.Contents()) }

func (t *Table) UnmarshalJSON(encoded []byte) error {
	var all [][]byte
	err := json.Unmarshal(encoded, &all)
	for _, content := range all {
		t.Add(content)
	}
	return err
}
