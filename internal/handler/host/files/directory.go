package files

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
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/atomicfile"
)

// directoryKind is the part of host_directory that manages the directory itself. See directoryResource for the rest.
type directoryKind struct{}

func (directoryKind) Describe() resource.Description {
	purge := resource.Optional("purge", cty.Bool, "`true` removes whatever it holds that neither `source` nor another resource has.").Added()
	purge.Schema.Purges = true
	return resource.Description{
		Manages: "a directory's access, and the files in it", ImportID: "the path", Destroy: "removes its source's files, and it if it is then empty",
		Attributes: []resource.Attribute{
			resource.Required("path", cty.String, "Absolute. Missing parents are created with mode 0755, and stay."),
			resource.Optional("mode", cty.String, "As for a file, and for the directory alone. A new one gets 0755 by default."),
			resource.Optional("owner", cty.String, "As for a file. It is also for the files of `source`, and the folders that are made for them."),
			resource.Optional("group", cty.String, "As for `owner`."),
			resource.Source(model.SourceIsFolder, "A folder of the release, whose files are copied into it.").Added(),
			purge,
			resource.Present,
			resource.Computed("files", noFiles.Type(), "With `source`: the `sha256`, `size`, `executable`, `owner` and `group` of each file, by its path from the directory.").Added(),
			resource.Computed("unmanaged", noUnmanaged.Type(), "With `purge`: empty. In a diff, it lists what is to be removed.").Added(),
		},
	}
}

func (directoryKind) Check(c *resource.Checker) {
	checkAccess(c)
	c.Text(model.SourceArgument, resource.CheckWord)
	if resource.IsTrue(c.Config, "purge") && pathOf(c.Config) == "/" {
		c.Refuse("purge", "cannot be set for the root directory")
	}
}

func (directoryKind) Observe(_ context.Context, declared cty.Value) (resource.Observation, error) {
	found, seen, err := observeEntry(fs.ModeDir, pathOf(declared))
	if seen.Exists {
		seen.Actual = accessDrift(declared, found.access)
		seen.Actual["files"], seen.Actual["unmanaged"] = noFiles, noUnmanaged // which directoryResource fills in
	}
	return seen, err
}

// observeEntry observes a path at which one kind of entry is expected. Any other kind is an obstacle.
func observeEntry(kind fs.FileMode, path string) (entry, resource.Observation, error) {
	found, err := statEntry(path)
	if err != nil || !found.exists || found.kind == kind {
		return found, resource.Observation{Exists: found.exists}, err
	}
	return found, resource.Observation{Obstacle: errors.Errorf(
		"%s is %s, not %s; remove it or choose another path", path, found.describe(), entry{kind: kind}.describe())}, nil
}

func (directoryKind) Converge(_ context.Context, log *handler.Log, declared cty.Value, seen resource.Observation) error {
	path := pathOf(declared)
	want, err := declaredAccess(declared)
	if err != nil {
		return err
	}
	if seen.Exists {
		return errors.Annotate(setFolderAccess(path, want), path)
	}
	if err := makeFolder(filepath.Dir(path)); err != nil {
		return errors.Annotate(err, "creating the parent folder")
	}
	// With no declared access, it is made just as a missing parent folder is. A file's action may be
	// making the same folder at this moment.
	if want == (access{unmanaged, unmanaged, unmanaged}) {
		err = makeFolder(path)
	} else {
		err = makeFolderWith(path, want.or(access{defaultFolderMode, unmanaged, unmanaged}))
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
	if err := setFolderAccess(path, want); err != nil {
		if made == nil {
			_ = syscall.Rmdir(path) // otherwise the next attempt would think that it was there before
		}
		return err
	}
	return atomicfile.SyncFolder(filepath.Dir(path))
}

func setFolderAccess(path string, want access) error {
	folder, err := os.OpenFile(path, safeOpen|syscall.O_DIRECTORY, 0)
	if err != nil {
		return err
	}
	defer folder.Close()
	return want.applyTo(folder)
}

func (directoryKind) Remove(_ context.Context, log *handler.Log, declared cty.Value, _ resource.Origin) error {
	path := pathOf(declared)
	switch err := syscall.Rmdir(path); {
	case resource.IsMissing(err):
		return nil
	case errors.Is(err, syscall.ENOTEMPTY), errors.Is(err, syscall.EEXIST):
		return errors.WithType(fmt.Errorf("%s is not empty, and Reeve removes only an empty directory", path), resource.ErrInUse)
	case err != nil:
		return errors.Annotatef(err, "removing %s", path)
	}
	log.Infof("removed %s", path)
	return atomicfile.SyncFolder(filepath.Dir(path))
}
