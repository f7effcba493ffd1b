package host

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model/codec"
)

// maxLinks is how many symbolic links Linux follows in one path.
const maxLinks = 40

// resolve follows an absolute path as the kernel does, and takes what is missing as it is
// written. It returns where the path ends, and every entry that it passes on the way.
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
		if links, rest = links+1, target+"/"+rest; filepath.IsAbs(target) {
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

// identify gives an object that is changed again the identity of its real path. Two resources
// that reach one entry through a linked folder undo each other's work, and by this the
// scheduler can name both. It is a hash because a path may be sensitive.
func identify(object handler.Object, goal handler.Goal) handler.Object {
	if goal.Prior.Exists() || goal.Vanished != nil {
		sum := fmt.Sprintf("%x", sha256.Sum256([]byte(realPath(pathOf(object.Value)))))
		object.Identity, _ = codec.Encode(cty.ObjectVal(map[string]cty.Value{"real_path_sha256": cty.StringVal(sum)})) // a string always encodes
	}
	return object
}
