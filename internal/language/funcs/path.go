package funcs

import (
	"path"
	"strings"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty/function"
)

func absPathFunc(s scope) function.Function {
	return stringFunc("path", func(name string) (string, error) {
		if !path.IsAbs(name) {
			name = path.Join(s.Folder, name)
		}
		return path.Clean(name), nil
	})
}

func baseName(name string) (string, error) { return path.Base(name), nil }
func dirName(name string) (string, error)  { return path.Dir(name), nil }

// pathExpand must not leave a ~ in place: most providers would take it as the name
// of a folder, and write there.
func pathExpand(name string) (string, error) {
	if strings.HasPrefix(name, "~") {
		return "", errors.New("~ cannot be expanded, because the controller evaluates this and knows no home folder on the agent; " +
			"write the whole path, or take the home folder from a variable")
	}
	return name, nil
}
