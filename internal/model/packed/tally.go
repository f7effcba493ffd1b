package packed

import "maps"

// Tally counts the holders of texts, to find the size of all that are held. The zero Tally is empty and ready.
type Tally struct {
	holders map[Text]int
	bytes   int64
}

// Add counts one more holder of each of some texts.
func (t *Tally) Add(texts []Text) {
	if t.holders == nil && len(texts) > 0 {
		t.holders = map[Text]int{}
	}
	for _, text := range texts {
		if t.holders[text]++; t.holders[text] == 1 {
			t.bytes += int64(len(text.Value()))
		}
	}
}

// Remove undoes Add.
func (t *Tally) Remove(texts []Text) {
	for _, text := range texts {
		if t.holders[text]--; t.holders[text] == 0 {
			t.bytes -= int64(len(text.Value()))
			delete(t.holders, text)
		}
	}
}

// Clone returns a tally that counts on by itself.
func (t Tally) Clone() Tally { return Tally{maps.Clone(t.holders), t.bytes} }

// Bytes returns the size of the texts, each counted once.
func (t Tally) Bytes() int64 { return t.bytes }

// Size returns the size of some texts, counting any that repeats each time.
func Size(texts []Text) (bytes int64) {
	for _, text := range texts {
		bytes += int64(len(text.Value()))
	}
	return bytes
}
