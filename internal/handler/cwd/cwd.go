// Package cwd gives path.cwd, from which abspath starts too, a place on the agent.
//
// Configurations make names of that path's last parts, so it must end like the folder that the release was
// made from. It must also lead to the release's files, and not to the user's checkout. So it passes through a
// symbolic link beside the work folder:
//
//	DATA/work/infra/main.tf                        the release of /home/ann/repo/infra, which reads ../modules
//	DATA/cwd/1f0c2b/home/ann/repo -> DATA/work     the link
//	DATA/cwd/1f0c2b/home/ann/repo/infra            path.cwd
package cwd

import (
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/language/config"
)

// Link is the link of one release. It is zero if the configuration cannot see path.cwd.
type Link struct {
	prefix string // what the agent's paths have in front of the user's
	path   string
	target string // the top of the release's files
	root   string // the root module's folder, below that
}

// Of returns the link of the release whose root module lies in dir, which is in the work folder or in a
// draft's copy of that.
func Of(dir string) (Link, error) {
	packing, err := config.ReadPacking(os.DirFS(dir), ".")
	if err != nil || !fs.ValidPath(packing.Root) {
		return Link{}, err
	}
	link := Link{target: packing.Top(dir), root: packing.Root}
	top := filepath.Join("/", packing.Top(packing.Folder))
	// The hash keeps one release's link from lying below another's.
	hash := sha256.Sum256([]byte(top))
	link.prefix = filepath.Join(filepath.Dir(link.target), "cwd", hex.EncodeToString(hash[:3]))
	link.path = filepath.Join(link.prefix, top)
	return link, nil
}

// Dir returns path.cwd.
func (l Link) Dir() string { return filepath.Join(l.path, l.root) }

// Make creates the link, unless it is there. Those of earlier releases stay, since objects may be known by them.
func (l Link) Make() error {
	if l == (Link{}) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(l.path), 0o700); err != nil {
		return err
	}
	target, err := filepath.Rel(filepath.Dir(l.path), l.target) // so that the data folder can be moved
	if err != nil {
		return err
	}
	if err = os.Symlink(target, l.path); errors.Is(err, fs.ErrExist) {
		_, err = os.Readlink(l.path)
	}
	return errors.Annotate(err, "linking path.cwd to the work folder")
}

// Original returns the path on the user's machine that a path from path.cwd stands for. It returns any other
// as it is.
func (l Link) Original(name string) string {
	if rest, ok := strings.CutPrefix(name, l.prefix+"/"); ok {
		return "/" + rest
	}
	return name
}
