package funcs

import (
	"cmp"
	"io/fs"
	"os"
	"os/user"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/model/limit"
)

// This file has the functions for what only an agent can see: its home folder, the files outside the release,
// and those that a resource may have written. The evaluator's half asks the agent, and OnDisk answers there.

const errUnanswered = errors.ConstError("the agent has not answered yet")

// CwdCall is the name under which Env.OnAgent is asked for path.cwd. Its argument is Env.Folder.
const CwdCall = "cwd"

// Cwd returns path.cwd, which is unknown until the agent has answered. With no agent to ask, it is Folder.
func (e Env) Cwd() (cty.Value, error) {
	if e.OnAgent == nil || e.Folder == "" {
		return cty.StringVal(cmp.Or(e.Folder, ".")), nil
	}
	cwd, err := e.OnAgent(CwdCall, []cty.Value{cty.StringVal(e.Folder)})
	if err == nil && !cwd.IsKnown() {
		return cty.UnknownVal(cty.String).RefineNotNull(), nil
	}
	return cwd, err
}

// asksAgent reports whether a file function's path is for the agent to follow.
func (s scope) asksAgent(arg cty.Value) bool {
	_, outside := s.locate(arg)
	return s.OnAgent != nil && (s.Generated || outside != nil)
}

// pathExpandFunc must not leave a ~ in place: most providers would take it as the name of a folder, and write there.
func pathExpandFunc(s scope) function.Function {
	return onPaths(cty.String, []function.Parameter{pathParam("path")}, func(args []cty.Value) (cty.Value, error) {
		if !strings.HasPrefix(plainString(args[0]), "~") {
			return args[0], nil
		} else if s.OnAgent == nil {
			return cty.NilVal, function.NewArgErrorf(0, "~ cannot be expanded here, where the agent's home folder is not known")
		}
		expanded, err := s.OnAgent("pathexpand", args)
		if err != nil {
			return cty.NilVal, function.NewArgError(0, err)
		} else if !expanded.IsKnown() {
			return cty.UnknownVal(cty.String), nil
		}
		return expanded, nil
	})
}

// agentFunc returns the form of a file function that may ask the agent. Released is the form that reads Files.
func (s scope) agentFunc(name string, released function.Function) function.Function {
	result := cty.String
	switch name {
	case "fileexists":
		result = cty.Bool
	case "fileset":
		result = cty.Set(cty.String)
	}
	return onPaths(result, released.Params(), func(args []cty.Value) (cty.Value, error) {
		if !s.asksAgent(args[0]) {
			return released.Call(args)
		}
		located, err := s.locate(args[0])
		if _, inRelease := s.stat(located); s.PrefersRelease && inRelease && err == nil && name != "fileset" {
			return released.Call(args)
		}
		if err == nil && path.IsAbs(plainString(args[0])) { // a plan must read the draft's copy, to which only a relative path leads
			args = slices.Concat([]cty.Value{cty.StringVal(relative(path.Clean(s.Root), located)).WithSameMarks(args[0])}, args[1:])
		}
		value, err := s.OnAgent(name, args)
		switch {
		case err != nil:
			return cty.NilVal, function.NewArgError(0, err)
		case !value.IsKnown():
			return cty.UnknownVal(result), nil
		case name == "fileset" && !value.IsNull():
			return value, s.refuseLeftOut(path.Join(plainString(args[0]), plainString(args[1])), args...)
		case !value.IsNull():
			return value, nil
		}
		return s.missingOnAgent(name, args)
	})
}

// missingOnAgent returns what a function gives where the agent has nothing.
func (s scope) missingOnAgent(name string, args []cty.Value) (cty.Value, error) {
	if name == "fileset" {
		return cty.SetValEmpty(cty.String), s.refuseLeftOut(path.Join(plainString(args[0]), plainString(args[1])), args...)
	}
	if err := s.refuseLeftOut(bundle.QuoteGlob(path.Clean(plainString(args[0]))), args[0]); err != nil || name == "fileexists" {
		return cty.False, err
	}
	return cty.NilVal, function.NewArgErrorf(0, "there is no file %s, either in the release or on the agent default", quoted(args[0]))
}

// loadFromAgent is how templatefile gets a template that may have been generated.
func (s scope) loadFromAgent(arg cty.Value) (name, source string, err error) {
	file, _ := s.function("file")
	text, err := file.Call([]cty.Value{arg})
	switch {
	case err != nil:
		return "", "", err
	case !text.IsKnown():
		return "", "", errUnanswered
	}
	return plainString(arg), plainString(text), nil
}

// OnDisk calls a file function on this machine's own files, with relative paths starting from dir. It returns
// null if there is no such file or, for fileset, no such folder. A refusal is errors.NotValid.
func OnDisk(dir, name string, args []cty.Value) (cty.Value, error) {
	given := args[0].AsString()
	place, err := expandHome(given)
	if err != nil || name == "pathexpand" {
		return cty.StringVal(place), err
	}
	place = Locate(dir, place)
	info, err := os.Stat(place)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return cty.NullVal(cty.DynamicPseudoType), nil
	case err != nil:
		return cty.NilVal, err
	case name == "fileset":
		return globOnDisk(place, args[1].AsString())
	case !info.Mode().IsRegular():
		return cty.NilVal, errkind.Invalidf("%q is a folder or a device, not a file", given)
	case name == "fileexists":
		return cty.True, nil
	case fileSpellings[name] == nil:
		return cty.NilVal, errors.Errorf("this agent has no function %s; upgrade it", name)
	}
	content, err := os.ReadFile(place)
	if err != nil {
		return cty.NilVal, err
	}
	text, err := fileSpellings[name](content)
	if err != nil {
		return cty.NilVal, errkind.Invalidf("%q %v", given, err)
	} else if int64(len(text)) > limit.ValueSize.Get() {
		return cty.NilVal, errors.WithType(limit.ValueSize.Exceeded("the file is too large to be a value"), errors.NotValid)
	}
	return cty.StringVal(text), nil
}

// Locate returns where a path leads on this machine, starting from dir or from ~. One that only looks as
// if it started from ~ is taken as it is.
func Locate(dir, name string) string {
	if expanded, err := expandHome(name); err == nil {
		name = expanded
	}
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}

// expandHome puts this process's home folder in place of a leading ~. A refusal is errors.NotValid.
func expandHome(name string) (string, error) {
	rest, ok := strings.CutPrefix(name, "~")
	if !ok {
		return name, nil
	} else if rest != "" && rest[0] != '/' {
		return "", errkind.Invalidf("only ~ by itself can be expanded, and not another user's home folder")
	}
	home, err := os.UserHomeDir()
	if err != nil { // as for a service that systemd runs as root
		var account *user.User
		if account, err = user.Current(); err == nil {
			home = account.HomeDir
		}
	}
	return filepath.Join(home, rest), errors.Annotate(err, "finding the agent's home folder")
}

func globOnDisk(folder, pattern string) (cty.Value, error) {
	names, err := doublestar.FilepathGlob(filepath.Join(bundle.QuoteGlob(folder), pattern), doublestar.WithFilesOnly())
	if err != nil {
		return cty.NilVal, errkind.Invalidf("%q is not a valid pattern", pattern)
	}
	if len(names) == 0 {
		return cty.SetValEmpty(cty.String), nil
	}
	matches := make([]cty.Value, len(names))
	for i, name := range names {
		inside, _ := filepath.Rel(folder, name) // both are absolute
		matches[i] = cty.StringVal(inside)
	}
	return cty.SetVal(matches), nil
}
