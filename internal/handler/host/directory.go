package host

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/system/atomicfile"
)

// directoryKind is host_directory. It never touches what a directory holds.
type directoryKind struct{}

func (directoryKind) describe() description {
	return description{
		manages: "a directory's access", importID: "the path", destroy: "removes it, if it is empty",
		attributes: []attribute{
			{"path", cty.String, required, "Absolute. Missing parents are created with mode 0755, and stay."},
			{"mode", cty.String, optional, "As for a file, and for the directory alone. A new one gets 0755 by default."},
			{"owner", cty.String, optional, "As for a file, and for the directory alone."},
			{"group", cty.String, optional, "As for `owner`."},
			presentArgument,
		},
	}
}

func (directoryKind) naming() naming   { return byPath }
func (directoryKind) check(c *checker) { c.access() }

func (directoryKind) look(_ context.Context, declared cty.Value) (sighting, error) {
	found, seen, err := lookFor(fs.ModeDir, pathOf(declared))
	if seen.exists {
		seen.actual = accessDrift(declared, found.access)
	}
	return seen, err
}

// lookFor looks for one kind of entry at a path.
func lookFor(kind fs.FileMode, path string) (entry, sighting, error) {
	found, err := glance(path)
	if err != nil || !found.exists || found.kind == kind {
		return found, sighting{exists: found.exists}, err
	}
	return found, sighting{obstacle: errors.Errorf(
		"%s is %s, not %s; remove it or choose another path", path, found.describe(), entry{kind: kind}.describe())}, nil
}

func (directoryKind) converge(_ context.Context, log *handler.Log, declared cty.Value, seen sighting) error {
	path := pathOf(declared)
	want, err := accessWanted(declared)
	if err != nil {
		return err
	}
	if seen.exists {
		return errors.Annotate(adjustFolder(path, want), path)
	}
	if err := makeFolder(filepath.Dir(path)); err != nil {
		return errors.Annotate(err, "creating the parent folder")
	}
	// Without a declared owner or mode it is as any parent, which a file's action may be making too.
	if want == (access{anyID, anyID, anyID}) {
		err = makeFolder(path)
	} else {
		err = makeFolderWith(path, want.or(access{defaultFolderMode, anyID, anyID}))
	}
	if err == nil {
		log.Infof("made %s", path)
	}
	return errors.Annotate(err, path)
}

// makeFolderWith keeps a new folder closed to others until it has its owner and mode.
func makeFolderWith(path string, want access) error {
	made := os.Mkdir(path, 0o700)
	if made != nil && !errors.Is(made, fs.ErrExist) {
		return made
	}
	if err := adjustFolder(path, want); err != nil {
		if made == nil {
			_ = syscall.Rmdir(path) // or the next attempt would take it for someone else's
		}
		return err
	}
	return atomicfile.SyncFolder(filepath.Dir(path))
}

func adjustFolder(path string, want access) error {
	folder, err := os.OpenFile(path, safeOpen|syscall.O_DIRECTORY, 0)
	if err != nil {
		return err
	}
	defer folder.Close()
	return want.give(folder)
}

func (directoryKind) remove(_ context.Context, log *handler.Log, declared cty.Value, _ origin) error {
	path := pathOf(declared)
	switch err := syscall.Rmdir(path); {
	case isMissing(err):
		return nil
	case errors.Is(err, syscall.ENOTEMPTY), errors.Is(err, syscall.EEXIST):
		return errors.WithType(fmt.Errorf("%s is not empty, and Reeve removes only an empty directory", path), errInUse)
	case err != nil:
		return errors.Annotatef(err, "removing %s", path)
	}
	log.Infof("removed %s", path)
	return atomicfile.SyncFolder(filepath.Dir(path))
}
