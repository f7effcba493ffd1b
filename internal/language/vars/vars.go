// Package vars reads the values of a root module's variables from the environment,
// variable files and the command line, in OpenTofu's order and by its rules.
//
// Any value may be a secret, so no error or warning quotes one.
package vars

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agext/levenshtein"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/guard"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

const environPrefix = "TF_VAR_"

// Flag is one --var or --var-file of a command line.
type Flag struct {
	File bool   // --var-file
	Text string // NAME=VALUE, or the file's path from the working directory
}

// Files returns the paths that were given to --var-file.
func Files(flags []Flag) (paths []string) {
	for _, flag := range flags {
		if flag.File {
			paths = append(paths, flag.Text)
		}
	}
	return paths
}

// Read returns the value that is given for each variable of the root module in dir.
// The last of these wins: TF_VAR_NAME in environ, terraform.tfvars,
// terraform.tfvars.json, *.auto.tfvars and *.auto.tfvars.json by name, and flags.
//
// Declared holds each variable's type, which is cty.NilType if it declares none. The
// type only decides whether text from environ or a flag is a string or an expression;
// no value is converted or validated.
func Read(dir string, declared map[string]cty.Type, environ []string, flags []Flag) (values map[string]model.Value, warnings []string, err error) {
	r := &reader{declared: declared, given: map[string]assignment{}}
	if err := r.readAll(dir, environ, flags); err != nil {
		return nil, nil, err
	}
	values = make(map[string]model.Value, len(r.given))
	for _, name := range slices.Sorted(maps.Keys(r.given)) {
		value, err := r.given[name]()
		if err != nil {
			return nil, nil, err
		}
		if values[name], err = codec.Encode(value); err != nil {
			return nil, nil, errors.Annotatef(err, "variable %q", name)
		}
	}
	return values, r.warnings, nil
}

// assignment gives a variable's value. One that is overridden is never called, and
// so may be wrong.
type assignment func() (cty.Value, error)

type reader struct {
	declared map[string]cty.Type
	given    map[string]assignment // declared variables only
	warnings []string
}

func (r *reader) readAll(dir string, environ []string, flags []Flag) error {
	// The environment may serve many configurations, so what is not declared is no mistake.
	for _, entry := range environ {
		key, text, _ := strings.Cut(entry, "=")
		name, isVariable := strings.CutPrefix(key, environPrefix)
		if ty, ok := r.declared[name]; ok && isVariable {
			r.given[name] = fromText(key, ty, text)
		}
	}
	files, err := automaticFiles(dir)
	if err != nil {
		return err
	}
	for _, file := range files {
		if err := r.readFile(file); err != nil {
			return err
		}
	}
	for _, flag := range flags {
		read := r.readFlag
		if flag.File {
			read = r.readFile
		}
		if err := read(flag.Text); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readFlag(flag string) error {
	name, text, ok := strings.Cut(flag, "=")
	if !ok || !hclsyntax.ValidIdentifier(name) {
		return invalidf("--var takes NAME=VALUE, with no space around the =; to read a file, use --var-file")
	}
	ty, ok := r.declared[name]
	if !ok {
		return invalidf("--var %s: %s", name, r.undeclared(name))
	}
	r.given[name] = fromText("--var "+name, ty, text)
	return nil
}

// fromText reads a value that has no quotes of its own, as a shell passes it.
func fromText(source string, ty cty.Type, text string) assignment {
	return func() (cty.Value, error) {
		if !utf8.ValidString(text) {
			return cty.NilVal, invalidf("%s: the value is not UTF-8 text", source)
		}
		if ty == cty.NilType || ty.IsPrimitiveType() {
			return cty.StringVal(text), nil
		}
		expr, diags := new(guard.Parser).Expression([]byte(text), source, hcl.InitialPos)
		var value cty.Value
		if !diags.HasErrors() {
			value, diags = expr.Value(nil)
		}
		if diags.HasErrors() {
			return cty.NilVal, invalidf(`%s (a variable of this type takes an expression, such as ["a", "b"] or {a = "b"}; protect its quotes from the shell)`,
				describe(source, diags))
		}
		return value, nil
	}
}

// undeclared says that a variable is not declared, and suggests the nearest that is.
func (r *reader) undeclared(name string) string {
	advice, best := "remove it, or add a variable block", 3
	for _, candidate := range slices.Sorted(maps.Keys(r.declared)) {
		if distance := levenshtein.Distance(strings.ToLower(name), strings.ToLower(candidate), nil); distance < min(best, len(name)) {
			advice, best = fmt.Sprintf("did you mean %q?", candidate), distance
		}
	}
	return fmt.Sprintf("the root module declares no variable %q; %s", name, advice)
}

func invalidf(format string, args ...any) error {
	return errors.WithType(errors.Errorf(format, args...), errors.NotValid)
}
