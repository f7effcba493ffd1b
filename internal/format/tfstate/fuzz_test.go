package tfstate

import (
	"bytes"
	"strings"
	"testing"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
)

// FuzzExport holds that an export loses no resource, and that exporting it again changes nothing.
func FuzzExport(f *testing.F) {
	f.Add(sample)
	f.Add("\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"))
	f.Add(edited(`"type": "string", "value": "hunter2"`, `"type": ["set", "number"], "value": ["1e600000000"]`))
	f.Add(edited(`"type": "string", "value": "hunter2"`, `"type": ["list", "dynamic"], "value": [{"type": "bool", "value": true}, {"type": "number", "value": 1}]`))
	f.Add(edited(`"value": "x"`, `"value": 1e600000000`))
	f.Add(strings.Repeat("[", 2000))
	export := func(t *testing.T, read Import) ([]byte, Import) {
		written, err := Write(model.Snapshot{Resources: read.Resources, Outputs: read.Outputs}, "l", 1)
		check(t, err)
		again, err := Read(written.Content)
		check(t, err)
		if len(again.Resources) != len(read.Resources) && len(written.Warnings) == 0 {
			t.Fatalf("of %d resources, %d came back", len(read.Resources), len(again.Resources))
		}
		return written.Content, again
	}
	f.Fuzz(func(t *testing.T, text string) {
		read, err := Read([]byte(text))
		if err != nil {
			if !errors.Is(err, errors.NotValid) {
				t.Errorf("the refusal is of no kind: %v", err)
			}
			return
		}
		first, read := export(t, read)
		if second, _ := export(t, read); !bytes.Equal(first, second) {
			t.Errorf("the export\n%s\nbecame\n%s", first, second)
		}
	})
}
