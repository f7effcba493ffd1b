package funcs

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
)

// pathParam is handed its marks, so that errors can name a path that is not sensitive.
func pathParam(name string) function.Parameter {
	return function.Parameter{Name: name, Type: cty.String, AllowMarked: true, AllowUnknown: true}
}

// onPaths makes a function of path parameters. It calls read only when all are known,
// and gives the result their marks.
func onPaths(result cty.Type, params []function.Parameter, read func(args []cty.Value) (cty.Value, error)) function.Function {
	return typed(result, params, func(args []cty.Value) (cty.Value, error) {
		for _, arg := range args {
			if !arg.IsKnown() {
				return cty.UnknownVal(result).WithSameMarks(args...), nil
			}
		}
		v, err := read(args)
		if err != nil {
			return cty.NilVal, err
		}
		return v.WithSameMarks(args...), nil
	})
}

// locate turns a function's first argument into a name in Files. The name starts
// with .. if it leads above the release.
func (s scope) locate(arg cty.Value) (string, error) {
	name := s.fromCwd(plainString(arg))
	if path.IsAbs(name) || strings.HasPrefix(name, "~") {
		return "", function.NewArgErrorf(0, "%s is outside the release, and only the release's own files can be read; "+
			"use a path relative to the module, or pass the content in a variable", quoted(arg))
	}
	return path.Clean(path.Join(s.Root, name)), nil
}

// fromCwd makes a path relative if it starts from path.cwd and stays inside the release.
func (s scope) fromCwd(name string) string {
	if s.Folder == "" || !path.IsAbs(name) {
		return name
	}
	cwd, err := s.Cwd()
	if err != nil || !cwd.IsKnown() { // then no path starts from it
		return name
	}
	if relative, err := filepath.Rel(cwd.AsString(), name); err == nil && fs.ValidPath(path.Join(s.Root, relative)) {
		return relative
	}
	return name
}

// stat reports false for what the release lacks.
func (s scope) stat(name string) (fs.FileInfo, bool) {
	if s.Files == nil || !fs.ValidPath(name) {
		return nil, false
	}
	info, err := fs.Stat(s.Files, name)
	return info, err == nil
}

// searched reports whether Files has all that there was at and below a name.
func (s scope) searched(name string) bool {
	holds := func(folder string) bool {
		rest, below := strings.CutPrefix(name+"/", strings.TrimPrefix(path.Clean(path.Join(s.Root, folder))+"/", "./"))
		return below && !strings.HasPrefix(rest, "../")
	}
	return holds(".") || slices.ContainsFunc(s.Searched, holds)
}

const notSearched = "it is outside the root module's folder, and its path could not be worked out when the files were collected; " +
	"build the path only from constants, variables and locals, or move the files into that folder"

// findFile locates a function's first argument, which must not be a folder.
func (s scope) findFile(arg cty.Value) (name string, exists bool, err error) {
	if name, err = s.locate(arg); err != nil {
		return "", false, err
	}
	info, exists := s.stat(name)
	if exists && info.IsDir() {
		return "", false, function.NewArgErrorf(0, "%s is a folder, not a file", quoted(arg))
	}
	if !exists {
		err = s.refuseLeftOut(bundle.QuoteGlob(relative(path.Clean(s.Root), name)), arg)
	}
	return name, exists, err
}

// refuseLeftOut is an error if a pattern from Root may match a private file that the release
// lacks. To answer that it is not there would differ from OpenTofu.
func (s scope) refuseLeftOut(pattern string, args ...cty.Value) error {
	entry, found := s.LeftOut.Find(pattern)
	if !found {
		return nil
	}
	return function.NewArgErrorf(0, "%s", s.LeftOut.Explain(entry, slices.ContainsFunc(args, cty.Value.IsMarked)))
}

func (s scope) readFile(arg cty.Value) ([]byte, error) {
	name, exists, err := s.findFile(arg)
	if err != nil {
		return nil, err
	}
	if !exists {
		return nil, function.NewArgErrorf(0, "the release has no file %s, and only the release's own files can be read; "+
			"the file must be there when the release is made, and not be listed in .terraformignore", quoted(arg))
	}
	content, err := fs.ReadFile(s.Files, name)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // without the path, which may be sensitive
	}
	err = errors.Annotatef(err, "reading %s", quoted(arg))
	if err != nil && s.Meter != nil {
		s.Meter.Fail(err) // the file is there, so try must not take this for an answer
	}
	return content, err
}

// fileSHA256Func takes the hash from the release's list, and so need not read a large file.
func fileSHA256Func(s scope) function.Function {
	reading := fileFunc(fileSpellings["filesha256"])(s)
	return onPaths(cty.String, reading.Params(), func(args []cty.Value) (cty.Value, error) {
		name, _ := s.locate(args[0]) // reading reports what is wrong
		if info, exists := s.stat(name); exists {
			if listed, _ := info.Sys().(model.File); listed.SHA256 != "" {
				return cty.StringVal(listed.SHA256), nil
			}
		}
		return reading.Call(args)
	})
}

func fileFunc(spell func(content []byte) (string, error)) func(scope) function.Function {
	return func(s scope) function.Function {
		return onPaths(cty.String, []function.Parameter{pathParam("path")}, func(args []cty.Value) (cty.Value, error) {
			content, err := s.readFile(args[0])
			if err != nil {
				return cty.NilVal, err
			}
			text, err := spell(content)
			if err != nil {
				return cty.NilVal, function.NewArgErrorf(0, "%s %v", quoted(args[0]), err)
			}
			return cty.StringVal(text), nil
		})
	}
}

// fileSpellings holds the functions that make a text of one file's content.
var fileSpellings = map[string]func(content []byte) (string, error){
	"file": fileText, "filebase64": infallible(toBase64),
	"filebase64sha256": infallible(sha256Base64), "filebase64sha512": infallible(sha512Base64),
	"filemd5": infallible(md5Hex), "filesha1": infallible(sha1Hex), "filesha256": infallible(sha256Hex), "filesha512": infallible(sha512Hex),
}

func infallible(d digest) func(content []byte) (string, error) {
	return func(content []byte) (string, error) { return d(content), nil }
}

func fileText(content []byte) (string, error) {
	if !utf8.Valid(content) {
		return "", errors.New("is not UTF-8 text; filebase64 and the file hash functions take any bytes")
	}
	return string(content), nil
}

func fileExistsFunc(s scope) function.Function {
	return onPaths(cty.Bool, []function.Parameter{pathParam("path")}, func(args []cty.Value) (cty.Value, error) {
		name, exists, err := s.findFile(args[0])
		if err == nil && !exists && !s.searched(name) {
			err = function.NewArgErrorf(0, "the release cannot tell whether %s exists: %s", quoted(args[0]), notSearched)
		}
		return cty.BoolVal(exists), err
	})
}

func fileSetFunc(s scope) function.Function {
	return onPaths(cty.Set(cty.String), []function.Parameter{pathParam("path"), pathParam("pattern")}, s.fileSet)
}

func (s scope) fileSet(args []cty.Value) (cty.Value, error) {
	folder, err := s.locate(args[0])
	if err != nil {
		return cty.NilVal, err
	}
	// As in OpenTofu, the folder is part of the pattern. The root's own name is not.
	given := s.fromCwd(plainString(args[0]))
	pattern := path.Join(bundle.QuoteGlob(s.Root), given, plainString(args[1]), ".")
	if !doublestar.ValidatePattern(pattern) {
		return cty.NilVal, function.NewArgErrorf(1, "%s is not a valid pattern", quoted(args[1]))
	}
	start, _ := doublestar.SplitPattern(pattern)
	if !s.searched(start) {
		return cty.NilVal, function.NewArgErrorf(0, "the release has no folder in which to look for %s from %s: %s",
			quoted(args[1]), quoted(args[0]), notSearched)
	}
	if err := s.refuseLeftOut(path.Join(given, plainString(args[1])), args...); err != nil {
		return cty.NilVal, err
	}
	if _, exists := s.stat(start); !exists {
		return cty.SetValEmpty(cty.String), nil
	}
	names, err := doublestar.Glob(s.Files, pattern, doublestar.WithFilesOnly())
	if err != nil {
		return cty.NilVal, function.NewArgErrorf(1, "%s is not a valid pattern", quoted(args[1]))
	}
	if len(names) == 0 {
		return cty.SetValEmpty(cty.String), nil
	}
	matches := make([]cty.Value, len(names))
	for i, name := range names {
		matches[i] = cty.StringVal(relative(folder, name))
	}
	return cty.SetVal(matches), nil
}

// relative returns the path that leads from a folder of the release to a name.
func relative(folder, name string) string {
	up := ""
	for ; folder != "." && !strings.HasPrefix(name+"/", folder+"/"); folder = path.Dir(folder) {
		up += "../"
	}
	if folder != "." {
		name = strings.TrimPrefix(name[len(folder):], "/")
	}
	return path.Clean(up + name)
}

func absPathFunc(s scope) function.Function {
	return typed(cty.String, stringParams("path"), func(args []cty.Value) (cty.Value, error) {
		name := args[0].AsString()
		if path.IsAbs(name) {
			return cty.StringVal(path.Clean(name)), nil
		}
		cwd, err := s.Cwd()
		if err != nil || !cwd.IsKnown() {
			return cwd, err
		}
		return cty.StringVal(path.Join(cwd.AsString(), name)), nil
	})
}

func baseName(name string) (string, error) { return path.Base(name), nil }
func dirName(name string) (string, error)  { return path.Dir(name), nil }
