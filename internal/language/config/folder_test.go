package config

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAConfigurationKnowsItsFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "site")
	for name, content := range map[string]string{"../above.txt": "above", "here.txt": "here", "main.tf": `
		resource "x_t" "a" {
			name  = "${basename(path.cwd)} ${file("${path.cwd}/here.txt")} ${file(abspath("../above.txt"))}"
			value = abspath("${path.module}/out")
		}`} {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			t.Fatal(err)
		} else if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	_, cfg, err := Pack(t.Context(), dir, PackOptions{})
	if err != nil {
		t.Fatal(err)
	}
	e := evaluateFiles(t, mainFile(""), nil)
	e.SetRelease(cfg, testInputs(nil))
	e.flush()
	if name, value := e.argument("x_t.a", "name"), e.argument("x_t.a", "value"); name != "site here above" || value != dir+"/out" {
		t.Errorf("got %q and %q", name, value)
	}
}
