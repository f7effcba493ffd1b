package eval

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
)

// assets describes the files of a release that are not configuration, such as a Helm chart. A provider may
// read them by path.
type assets struct {
	digest model.Digest // of them all; empty if there are none
	root   string       // the root module's folder
	folder string       // what every path from path.cwd to an asset contains, if the configuration can see that
	// paths holds each of them, and each folder above one.
	paths   map[string]bool
	leftOut bundle.LeftOut
}

func (a *assets) same(other detail) bool {
	o, ok := other.(*assets)
	return ok && a.digest == o.digest && a.root == o.root && a.folder == o.folder && maps.Equal(a.leftOut, o.leftOut)
}

var configurationName = regexp.MustCompile(`\.(tf|tofu|tfvars)(\.json)?$|(^|/)(\.terraform\.lock\.hcl|\.packing\.json)$`)

func (e *Evaluator) computeAssets() *assets {
	e.readInputs()
	manifest := e.inputs.Release.Manifest
	a := &assets{root: manifest.Root, folder: e.config.Packing.Top(e.config.Packing.Folder), paths: map[string]bool{}, leftOut: e.config.Packing.LeftOut}
	var words []string
	for _, file := range manifest.Files {
		if configurationName.MatchString(file.Path) {
			continue
		}
		words = append(words, file.Path, file.SHA256, strconv.FormatBool(file.Executable))
		for name := file.Path; !a.paths[name]; name = path.Dir(name) {
			a.paths[name] = true
		}
	}
	if len(words) > 0 {
		a.digest = model.DigestOf(model.Value{}, words...)
	}
	return a
}

// filesNamedBy returns the digest of all assets if a body names any of them, since one
// file may lead a provider to others. Otherwise it returns "".
func (e *Evaluator) filesNamedBy(body cty.Value) model.Digest {
	a, _ := e.graph.Get(cell{kind: assetsCell}).detail.(*assets)
	if a.digest == "" || !slices.ContainsFunc(model.Strings(body), a.isNamedIn) {
		return ""
	}
	return a.digest
}

// namesCwd reports whether a body holds a path that starts from path.cwd.
func (e *Evaluator) namesCwd(body cty.Value) bool {
	a, _ := e.graph.Get(cell{kind: assetsCell}).detail.(*assets)
	return a.folder != "" && slices.ContainsFunc(model.Strings(body), func(s model.String) bool { return strings.Contains(s.Value, a.folder) })
}

// isNamedIn reports whether a text holds the path of an asset. The path may be one word among
// others, as in "sh ./setup.sh" and "file://policy.json".
func (a *assets) isNamedIn(s model.String) bool {
	text := s.Value
	if a.has(text) || a.folder != "" && strings.Contains(text, a.folder) {
		return true
	}
	for word := range strings.FieldsFuncSeq(text, config.EndsPath) {
		if a.has(strings.TrimPrefix(word, "//")) {
			return true
		}
	}
	return false
}

func (a *assets) has(name string) bool {
	return name != "" && !path.IsAbs(name) && a.paths[path.Join(a.root, name)]
}

// refuseLeftOut adds a problem if an argument is the path of a private file that the release
// lacks, or of a folder that holds one. A provider would miss the file, or pack the folder without it.
func (e *Evaluator) refuseLeftOut(at hcl.Range, body cty.Value, t *trace) {
	for _, text := range model.Strings(body) {
		if !looksLikeRelativePath(text.Value) {
			continue
		}
		a, _ := e.graph.Get(cell{kind: assetsCell}).detail.(*assets)
		name := path.Clean(text.Value)
		if entry, found := a.leftOut.Find(bundle.QuoteGlob(name) + "/**"); found && !config.HoldsModule(name, e.config.ModuleFolders()) {
			t.problems.Add(at, "File is not in the release", "An argument is a path, but "+a.leftOut.Explain(entry, text.Marked)+".")
		}
	}
}

func looksLikeRelativePath(text string) bool {
	const longest = 4096
	return len(text) <= longest && strings.IndexByte(text, '/') > 0 && !strings.Contains(text, "\n")
}
