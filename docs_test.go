package reeve_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

func TestLinksLeadSomewhereAndHCLParses(t *testing.T) {
	files := os.DirFS(".")
	names := []string{"README.md", "ARCHITECTURE.md"}
	for _, dir := range []string{"docs", "examples"} {
		err := fs.WalkDir(files, dir, func(name string, _ fs.DirEntry, err error) error {
			if path.Ext(name) == ".md" {
				names = append(names, name)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range names {
		for _, fault := range faultsOf(files, name) {
			t.Error(fault)
		}
	}
}

func TestFaultsOfAPageAreFound(t *testing.T) {
	files := fstest.MapFS{
		"docs/b.md": {Data: []byte("# The `host_file` type: *why*?\n## Again\n## Again\n```sh\n# Comment\n```\n")},
		"docs/a.md": {Data: []byte(strings.Join([]string{
			"# Top",
			"[a](#top) [b](b.md#the-host_file-type-why) [c](../docs/b.md#again-1) [d](../docs/) [e](https://example.com) `[f](no.md)`",
			"",
			"| [a](no.md) | ![b](no.png) |", "|---|---|", "| [c](b.md#comment) | [d](#again) |",
			"",
			"```hcl", "a = 1", "b = = 2", "```",
		}, "\n"))},
	}
	var places []string
	for _, fault := range faultsOf(files, "docs/a.md") {
		places = append(places, strings.Join(strings.Fields(fault)[:2], " "))
	}
	want := []string{"docs/a.md:4: no.md", "docs/a.md:4: no.png", "docs/a.md:6: b.md#comment", "docs/a.md:6: #again", "docs/a.md:10: Invalid"}
	if !slices.Equal(places, want) {
		t.Errorf("got %q, want %q", places, want)
	}
}

// page is a parsed Markdown file.
type page struct {
	source []byte
	nodes  []ast.Node // parents first
}

func readPage(files fs.FS, name string) (p page, err error) {
	if p.source, err = fs.ReadFile(files, name); err != nil {
		return p, err
	}
	root := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(p.source))
	p.nodes = descendants(root)
	return p, nil
}

func descendants(node ast.Node) (all []ast.Node) {
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		all = append(append(all, child), descendants(child)...)
	}
	return all
}

var notInAnchor = regexp.MustCompile(`[^\p{L}\p{N}_ -]`)

// anchors returns those that GitHub gives the headings.
func (p page) anchors() (anchors []string) {
	seen := map[string]int{}
	for _, node := range p.nodes {
		if node.Kind() != ast.KindHeading {
			continue
		}
		var title []byte
		for _, part := range descendants(node) {
			if words, ok := part.(*ast.Text); ok {
				title = append(title, words.Value(p.source)...)
			}
		}
		anchor := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(string(title)), ""), " ", "-")
		if seen[anchor]++; seen[anchor] > 1 {
			anchor = fmt.Sprintf("%s-%d", anchor, seen[anchor]-1)
		}
		anchors = append(anchors, anchor)
	}
	return anchors
}

// faultsOf returns a page's relative links that lead nowhere, and its hcl blocks that do not parse.
func faultsOf(files fs.FS, name string) (faults []string) {
	p, err := readPage(files, name)
	if err != nil {
		return []string{err.Error()}
	}
	for _, node := range p.nodes {
		line := 1 + bytes.Count(p.source[:max(node.Pos(), 0)], []byte("\n"))
		var link []byte
		switch node := node.(type) {
		case *ast.Link:
			link = node.Destination
		case *ast.Image:
			link = node.Destination
		case *ast.FencedCodeBlock:
			if string(node.Language(p.source)) != "hcl" {
				continue
			}
			if _, found := hclsyntax.ParseConfig(node.Lines().Value(p.source), name, hcl.InitialPos); found.HasErrors() {
				faults = append(faults, fmt.Sprintf("%s:%d: %s: %s", name, line+found[0].Subject.Start.Line, found[0].Summary, found[0].Detail))
			}
		}
		if link == nil {
			continue
		}
		if err := follow(files, name, string(link)); err != nil {
			faults = append(faults, fmt.Sprintf("%s:%d: %s leads nowhere: %v", name, line, link, err))
		}
	}
	return faults
}

func follow(files fs.FS, from, link string) error {
	to, err := url.Parse(link)
	if err != nil || to.Scheme != "" || to.Host != "" {
		return err
	}
	name := from
	if to.Path != "" {
		name = path.Join(path.Dir(from), to.Path)
	}
	if _, err := fs.Stat(files, name); err != nil || to.Fragment == "" {
		return err
	}
	target, err := readPage(files, name)
	if err == nil && !slices.Contains(target.anchors(), to.Fragment) {
		return fmt.Errorf("%s has no such heading", name)
	}
	return err
}
