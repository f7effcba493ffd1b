package handlertest

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
)

// folderCache is a handler.Cache that has every file already, in a folder.
type folderCache string

func (folderCache) Fetch(context.Context, []model.SourceFile) error { return nil }

func (c folderCache) Open(_ context.Context, file model.SourceFile) (*os.File, error) {
	return os.Open(filepath.Join(string(c), file.SHA256))
}

// SetSource gives the next tasks a source, from contents by path. The one path "" makes it a file. A file of
// a folder is executable if its content starts with #!.
func (r *Resource) SetSource(contents map[string]string) {
	r.t.Helper()
	dir := r.t.TempDir()
	r.Task.Source, r.Cache = &model.Source{}, folderCache(dir)
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		content := contents[name]
		file := model.SourceFile{
			Path: name, SHA256: bundle.Sum([]byte(content)), Size: int64(len(content)), Executable: name != "" && strings.HasPrefix(content, "#!"),
		}
		r.Task.Source.Files = append(r.Task.Source.Files, file)
		if err := os.WriteFile(filepath.Join(dir, file.SHA256), []byte(content), 0o600); err != nil {
			r.t.Fatal(err)
		}
	}
}
