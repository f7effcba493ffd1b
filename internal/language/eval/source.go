package eval

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
)

// foundSource is what the release has at a path that a built-in type's source argument names.
type foundSource struct {
	source *model.Source // nil if there is nothing, or a part is missing
	digest model.Digest
	// leftOut is a private file that the release lacks there, if there is one, and why is from LeftOut.
	leftOut, why string
}

func (f *foundSource) same(other detail) bool {
	o, ok := other.(*foundSource)
	return ok && f.digest == o.digest && f.leftOut == o.leftOut && f.why == o.why
}

// computeSource lists the files at a path, which starts from the root module's folder as for file().
func (e *Evaluator) computeSource(name string) *foundSource {
	e.readInputs()
	packing := e.config.Packing
	if path.IsAbs(name) {
		return &foundSource{}
	}
	name = path.Clean(name)
	if entry, found := packing.LeftOut.Find(path.Join(bundle.QuoteGlob(name), "**")); found {
		return &foundSource{leftOut: entry, why: packing.LeftOut[entry]}
	}
	top := path.Join(e.config.RootDir, name)
	var files []model.SourceFile
	var words []string
	_ = fs.WalkDir(e.config.Files, top, func(at string, entry fs.DirEntry, err error) error { // it fails only if nothing is there
		if err != nil || entry.IsDir() || at == path.Join(e.config.RootDir, config.PackingFile) {
			return err
		}
		info, _ := entry.Info() // a bundle has it at hand
		listed, _ := info.Sys().(model.File)
		file := model.SourceFile{SHA256: listed.SHA256, Size: info.Size()}
		if at != top {
			file.Path, file.Executable = strings.TrimPrefix(at, top+"/"), listed.Executable
		}
		files, words = append(files, file), append(words, file.Path, file.SHA256, strconv.FormatBool(file.Executable))
		return nil
	})
	if len(files) == 0 {
		return &foundSource{}
	}
	slices.SortFunc(files, func(a, b model.SourceFile) int { return strings.Compare(a.Path, b.Path) })
	return &foundSource{source: &model.Source{Files: files}, digest: model.DigestOf(model.Value{}, words...)}
}

// addSource sets an instance's Source, if its type takes one and the arguments name it. Plain is those without their marks.
func (e *Evaluator) addSource(s *config.Symbol, block *model.Block, arguments, plain cty.Value, i *Instance, t *trace) {
	attribute := block.Attributes[model.SourceArgument]
	if attribute == nil || attribute.Source == 0 || e.mode == abstractMode {
		return
	}
	name := plain.GetAttr(model.SourceArgument)
	if name.IsNull() || !name.IsKnown() || name.AsString() == "" || plain.GetAttr("present").RawEquals(cty.False) {
		return
	}
	sensitive := arguments.IsMarked() || arguments.GetAttr(model.SourceArgument).IsMarked()
	shown := strconv.Quote(name.AsString())
	if sensitive {
		shown = "at this sensitive path"
	}
	noun := "file"
	if attribute.Source == model.SourceIsFolder {
		noun = "folder"
	}
	var fault string
	switch found, _ := e.graph.Get(cell{kind: sourceCell, name: name.AsString()}).detail.(*foundSource); {
	case found.leftOut != "":
		fault = "It cannot be copied: " + bundle.LeftOut{found.leftOut: found.why}.Explain(found.leftOut, sensitive)
	case found.source == nil:
		fault = fmt.Sprintf("The release has no %s %s. A source must be there when the release is made, be named by a relative path, "+
			"and not be listed in .terraformignore or be an empty folder", noun, shown)
	case found.source.IsFolder() && attribute.Source == model.SourceIsFile:
		fault = "The source " + shown + " is a folder, not a file; host_directory copies a folder"
	case !found.source.IsFolder() && attribute.Source == model.SourceIsFolder:
		fault = "The source " + shown + " is a file, not a folder; host_file copies a file"
	default:
		i.Source, i.SourceDigest = found.source, found.digest
		return
	}
	t.problems.Add(s.Resource.Body.RangeOf(model.SourceArgument, s.At), "Invalid "+i.Type+" source", fault+".")
}

// purges reports whether arguments ask for the removal of what no other resource manages.
func purges(block *model.Block, plain cty.Value) bool {
	attribute := block.Attributes["purge"]
	return attribute != nil && attribute.Purges && !plain.GetAttr("purge").IsNull() && !plain.GetAttr("purge").RawEquals(cty.False)
}
