package files

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/model/codec"
)

// maxLinks is how many symbolic links Linux follows in one path.
const maxLinks = 40

// resolve follows an absolute path as the kernel does, and takes a missing part as it is written. It
// returns where the path ends, and every entry that it passes on the way.
func resolve(path string) (end string, passed []string) {
	end = "/"
	for rest, links := path, 0; rest != ""; {
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		next := filepath.Join(end, name)
		passed = append(passed, next)
		target, err := os.Readlink(next)
		if err != nil || links == maxLinks {
			end = next
			continue
		}
		links, rest = links+1, target+"/"+rest
		if filepath.IsAbs(target) {
			end = "/"
		}
	}
	return end, passed
}

// realPath names the same entry as path, with no link among its folders.
func realPath(path string) string {
	folder, _ := resolve(filepath.Dir(path))
	return filepath.Join(folder, filepath.Base(path))
}

// identify gives an object an identity made from its real path, on any change after the first. Two
// resources that reach one entry through a linked folder keep undoing each other's work, and equal
// identities let the scheduler name both. The identity is a hash because a path may be sensitive.
func identify(object handler.Object, goal handler.Goal) handler.Object {
	if goal.Prior.Exists() || goal.Vanished != nil {
		sum := fmt.Sprintf("%x", sha256.Sum256([]byte(realPath(pathOf(object.Value)))))
		object.Identity, _ = codec.Encode(cty.ObjectVal(map[string]cty.Value{"real_path_sha256": cty.StringVal(sum)})) // a string always encodes
	}
	return object
}

// byPath returns the naming of a type whose argument "path" must pass a check.
func byPath(check func(string) error) resource.Naming {
	return resource.Naming{Attribute: "path", Namespace: "path", Canonical: filepath.Clean, CheckName: check, Identify: identify}
}

func checkAbsolutePath(path string) error {
	if !filepath.IsAbs(path) {
		return errors.New("must be an absolute path")
	}
	return resource.CheckNoNUL(path)
}

func checkFilePath(path string) error {
	if filepath.IsAbs(path) && slices.Contains([]string{"", ".", ".."}, path[strings.LastIndex(path, "/")+1:]) {
		return errors.New("must name a file, not a folder")
	}
	return checkAbsolutePath(path)
}

func pathOf(file cty.Value) string { return filepath.Clean(resource.Text(file, "path")) }
