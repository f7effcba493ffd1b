package diff

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
)

// The state of a file that has a source holds its hash, and not its content. This file adds the difference
// in content to a plan, where that is short text.

const (
	// maxSourceText is the size of the longest file whose text is compared.
	maxSourceText = 64 << 10
	// maxSourceTexts bounds the comparisons in one plan.
	maxSourceTexts = 200
)

// SourceTexts compares the texts of sources for one plan. It shows each difference once, since a
// thousand hosts may have the same.
type SourceTexts struct {
	// Read returns the content of one of the environment's files, and false if it cannot.
	Read func(sum string, size int64) ([]byte, bool)

	compared map[[2]string]bool // by the hashes before and after
}

// Add adds an attribute "content" to the attributes of a host_file, or to each of the files of a
// host_directory. It does so where the content changes, and both versions can be shown.
func (s *SourceTexts) Add(resourceType string, p Pair, attributes []Node) []Node {
	was, is := partsOf(p.Before), partsOf(p.After)
	switch {
	case isAbsent(orAbsent(was[model.SourceArgument])) && isAbsent(orAbsent(is[model.SourceArgument])):
	case was[model.SourceArgument].IsMarked() || is[model.SourceArgument].IsMarked():
	case resourceType == "host_file":
		return s.withContent(attributes, was, is)
	case resourceType == "host_directory" && isOpen(was["files"]):
		if i := indexOf(attributes, "files"); i >= 0 {
			before, files := partsOf(was["files"]), attributes[i].Parts
			after := partsOf(is["files"])
			for j, name := range namesOf(before, after) {
				if j < len(files) && files[j].Name == spellName(name) {
					files[j].Parts = s.withContent(files[j].Parts, partsOf(before[name]), partsOf(after[name]))
				}
			}
		}
	}
	return attributes
}

func indexOf(nodes []Node, name string) int {
	return slices.IndexFunc(nodes, func(n Node) bool { return n.Name == name })
}

// withContent takes the attributes of one file, before and after. Before, there may be none.
func (s *SourceTexts) withContent(nodes []Node, was, is map[string]cty.Value) []Node {
	oldSum, wasOpen := openText(was["sha256"])
	newSum, isOpen := openText(is["sha256"])
	sums := [2]string{oldSum, newSum}
	if !wasOpen || !isOpen || newSum == "" || oldSum == newSum || s.compared[sums] || len(s.compared) == maxSourceTexts {
		return nodes
	}
	if s.compared == nil {
		s.compared = map[[2]string]bool{}
	}
	s.compared[sums] = true
	after, ok := s.textOf(is, newSum)
	if !ok {
		return nodes
	}
	content := Node{Name: "content", Op: Add, Shape: Text, Parts: lines("", after)}
	if oldSum != "" {
		before, ok := s.textOf(was, oldSum)
		if !ok {
			return nodes
		}
		content.Op, content.Parts = Change, lines(before, after)
	}
	return slices.Insert(slices.DeleteFunc(nodes, func(n Node) bool { return n.Name == content.Name }), 0, content)
}

// openText is textOf that refuses a sensitive value, and takes a null for an absent one.
func openText(value cty.Value) (string, bool) {
	if value.IsMarked() {
		return "", false
	}
	return textOf(orAbsent(value))
}

// textOf returns a file's content, if that is short text and no secret.
func (s *SourceTexts) textOf(file map[string]cty.Value, sum string) (string, bool) {
	text, ok := openText(file["content"])
	if size := file["size"]; ok && isAbsent(orAbsent(file["content"])) {
		if size.Type() != cty.Number || !isOpen(size) || size.IsNull() {
			return "", false
		}
		var content []byte
		if bytes, _ := size.AsBigFloat().Int64(); bytes > maxSourceText {
			return "", false
		} else if bytes > 0 {
			content, ok = s.Read(sum, bytes)
		}
		text = string(content)
	}
	return text, ok && len(text) <= maxSourceText && utf8.ValidString(text) && !strings.ContainsRune(text, 0)
}
