package vars

import (
	"bytes"
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/guard"
)

// automaticFiles lists, in the order of reading, the files of dir that need no flag.
// One that cannot be read is an error: without it, defaults would take over unseen.
func automaticFiles(dir string) ([]string, error) {
	if dir == "" { // the configuration is a checkpoint's or an earlier release's
		return nil, nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, unreadable(dir, err)
	}
	var first, then []string
	for _, entry := range entries {
		switch name := strings.TrimSuffix(entry.Name(), ".json"); {
		case name == "terraform.tfvars":
			first = append(first, filepath.Join(dir, entry.Name()))
		case strings.HasSuffix(name, ".auto.tfvars") && !strings.HasPrefix(name, ".#"): // not an editor's lock
			then = append(then, filepath.Join(dir, entry.Name()))
		}
	}
	files := slices.Concat(first, then)
	for _, file := range files {
		// A pipe could block for ever. One that a flag names is read, as it is meant to be.
		if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() {
			return nil, invalidf("%s is named like a variable file, but is not a regular file", file)
		}
	}
	return files, nil
}

func (r *reader) readFile(name string) error {
	content, err := os.ReadFile(name)
	if err != nil {
		return unreadable(name, err)
	}
	if content, err = bundle.Text(name, content); err != nil {
		return err
	}
	attributes, diags := parse(name, content)
	if diags.HasErrors() {
		return invalidf("%s", describe(name, diags))
	}
	inOrder := func(a, b *hcl.Attribute) int { return cmp.Compare(a.NameRange.Start.Byte, b.NameRange.Start.Byte) }
	for _, attribute := range slices.SortedFunc(maps.Values(attributes), inOrder) {
		if _, ok := r.declared[attribute.Name]; !ok {
			r.warnings = append(r.warnings, position(name, &attribute.NameRange)+": "+r.undeclared(attribute.Name))
			continue
		}
		r.given[attribute.Name] = func() (cty.Value, error) {
			value, diags := attribute.Expr.Value(nil)
			if diags.HasErrors() {
				return cty.NilVal, invalidf("%s", describe(name, diags))
			}
			return value, nil
		}
	}
	return nil
}

// parse takes the syntax from the file's name if that tells, and else from its content.
func parse(name string, content []byte) (hcl.Attributes, hcl.Diagnostics) {
	parse := new(guard.Parser).Config
	if ext := filepath.Ext(name); ext == ".json" || ext != ".tfvars" && bytes.HasPrefix(bytes.TrimSpace(content), []byte("{")) {
		parse = new(guard.Parser).JSON
	}
	file, diags := parse(content, name)
	if diags.HasErrors() {
		return nil, diags
	}
	if body, ok := file.(*hclsyntax.Body); ok && len(body.Blocks) > 0 {
		return nil, hcl.Diagnostics{{Severity: hcl.DiagError, Summary: unexpectedBlock, Subject: &body.Blocks[0].TypeRange}}
	}
	return file.JustAttributes()
}

func unreadable(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	err = errors.Annotatef(err, "cannot read variables from %s", name)
	if errors.Is(err, fs.ErrNotExist) {
		return errors.WithType(err, errors.NotFound)
	}
	return err
}
