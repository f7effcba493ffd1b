package files

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/system/atomicfile"
)

// symlinkKind is host_symlink. It never touches a link's target.
type symlinkKind struct{}

func (symlinkKind) Describe() resource.Description {
	return resource.Description{
		Manages: "a symbolic link", ImportID: "the path", Destroy: "removes the link",
		Attributes: []resource.Attribute{
			resource.Required("path", cty.String, "Absolute. Missing parents are created. A file or directory there is an error, and is not touched."),
			resource.Optional("target", cty.String, "Required unless `present = false`. It is stored as written, and need not exist. A change is atomic."),
			resource.Present,
		},
	}
}

func (symlinkKind) Check(c *resource.Checker) {
	c.Text("target", resource.CheckWord)
	if c.Config.GetAttr("target").IsNull() && c.Config.GetAttr("present").IsKnown() && !resource.IsAbsent(c.Config) {
		c.Refuse("", "set target, or present = false")
	}
}

func (symlinkKind) Observe(_ context.Context, declared cty.Value) (resource.Observation, error) {
	_, seen, err := observeEntry(fs.ModeSymlink, pathOf(declared))
	if seen.Obstacle == nil {
		seen.Obstacle = checkNoLoop(pathOf(declared), resource.Text(declared, "target"))
	}
	if !seen.Exists {
		return seen, err
	}
	target, err := os.Readlink(pathOf(declared))
	if resource.IsMissing(err) {
		return resource.Observation{}, nil
	}
	seen.Actual = map[string]cty.Value{"target": resource.HostString(target)}
	return seen, err
}

// checkNoLoop refuses a target that could be reached only through the link itself.
func checkNoLoop(path, target string) error {
	if target == "" {
		return nil
	}
	link, way := realPath(path), target
	if !filepath.IsAbs(target) {
		way = filepath.Dir(link) + "/" + target // filepath.Join would cancel a ".." against a folder that may be a link
	}
	if _, passed := resolve(way); slices.Contains(passed, link) {
		return errors.Errorf("the target %s leads back to %s, so the link would point at itself; choose another target", target, path)
	}
	return nil
}

func (symlinkKind) Converge(_ context.Context, log *handler.Log, declared cty.Value, seen resource.Observation) error {
	path, target := pathOf(declared), resource.Text(declared, "target")
	if err := makeFolder(filepath.Dir(path)); err != nil {
		return errors.Annotate(err, "creating the parent folder")
	}
	removeAbandonedDraft(path)
	link := os.Symlink // which fails if anything has appeared at the path
	if seen.Exists {
		link = relink
		log.Infof("%s was a link to %s", path, seen.Actual["target"].AsString())
	}
	if err := link(target, path); err != nil {
		return err
	}
	log.Infof("linked %s to %s", path, target)
	return atomicfile.SyncFolder(filepath.Dir(path))
}

// relink replaces a link by a rename, so that the path always exists.
func relink(target, path string) error {
	if err := os.Symlink(target, draftName(path)); err != nil {
		return err
	}
	err := os.Rename(draftName(path), path)
	if err != nil {
		removeAbandonedDraft(path)
	}
	return err
}

func (symlinkKind) Remove(_ context.Context, log *handler.Log, declared cty.Value, _ resource.Origin) error {
	path := pathOf(declared)
	removeAbandonedDraft(path)
	err := unlink(path)
	if err == nil {
		log.Infof("removed %s", path)
	}
	return err
}
