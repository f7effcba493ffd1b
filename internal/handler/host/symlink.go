package host

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/system/atomicfile"
)

// symlinkKind is host_symlink. It never touches a link's target.
type symlinkKind struct{}

func (symlinkKind) describe() description {
	return description{
		manages: "a symbolic link", importID: "the path", destroy: "removes the link",
		attributes: []attribute{
			{"path", cty.String, required, "Absolute. Missing parents are created. A file or directory there is an error, and is not touched."},
			{"target", cty.String, optional, "Required unless `present = false`. It is stored as written, and need not exist. A change is atomic."},
			presentArgument,
		},
	}
}

func (symlinkKind) naming() naming { return naming{"path", "path", checkFilePath} }

func (symlinkKind) check(c *checker) {
	c.text("target", checkWord)
	if c.config.GetAttr("target").IsNull() && c.config.GetAttr("present").IsKnown() && !isAbsent(c.config) {
		c.refuse("", "set target, or present = false")
	}
}

func (symlinkKind) look(_ context.Context, declared cty.Value) (sighting, error) {
	_, seen, err := lookFor(fs.ModeSymlink, pathOf(declared))
	if seen.obstacle == nil {
		seen.obstacle = checkNoLoop(pathOf(declared), text(declared, "target"))
	}
	if !seen.exists {
		return seen, err
	}
	target, err := os.Readlink(pathOf(declared))
	if isMissing(err) {
		return sighting{}, nil
	}
	seen.actual = map[string]cty.Value{"target": foreignString(target)}
	return seen, err
}

// checkNoLoop refuses a target that could be reached only through the link itself.
func checkNoLoop(path, target string) error {
	if target == "" {
		return nil
	}
	link, way := realPath(path), target
	if !filepath.IsAbs(target) {
		way = filepath.Dir(link) + "/" + target // not Join, which would take ".." for a step back over a link
	}
	if _, passed := resolve(way); slices.Contains(passed, link) {
		return errors.Errorf("the target %s leads back to %s, so the link would point at itself; choose another target", target, path)
	}
	return nil
}

func (symlinkKind) converge(_ context.Context, log *handler.Log, declared cty.Value, seen sighting) error {
	path, target := pathOf(declared), text(declared, "target")
	if err := makeFolder(filepath.Dir(path)); err != nil {
		return errors.Annotate(err, "creating the parent folder")
	}
	sweepDraft(path)
	link := os.Symlink // which takes the place of nothing
	if seen.exists {
		link = relink
		log.Infof("%s was a link to %s", path, seen.actual["target"].AsString())
	}
	if err := link(target, path); err != nil {
		return err
	}
	log.Infof("linked %s to %s", path, target)
	return atomicfile.SyncFolder(filepath.Dir(path))
}

// relink leaves no moment without a link.
func relink(target, path string) error {
	if err := os.Symlink(target, draftName(path)); err != nil {
		return err
	}
	err := os.Rename(draftName(path), path)
	if err != nil {
		sweepDraft(path)
	}
	return err
}

func (symlinkKind) remove(_ context.Context, log *handler.Log, declared cty.Value, _ origin) error {
	path := pathOf(declared)
	sweepDraft(path)
	err := unlink(path)
	if err == nil {
		log.Infof("removed %s", path)
	}
	return err
}
