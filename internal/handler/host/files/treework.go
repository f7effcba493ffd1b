package files

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/juju/errors"
	"github.com/moby/sys/mountinfo"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/atomicfile"
)

// tree is what a directory holds, as one step of an action sees it. Names are relative to the directory,
// and no link is followed on the way to one.
type tree struct {
	call     handler.Call
	dir      string
	declared cty.Value // for its owner and group
	// folders says, of each name that was asked about, whether it is a real folder in real folders.
	folders map[string]bool
}

func newTree(call handler.Call, directory cty.Value) *tree {
	declared := handler.With(directory, map[string]cty.Value{"mode": noString}) // which is for the directory alone
	return &tree{call: call, dir: pathOf(directory), declared: declared, folders: map[string]bool{}}
}

func (t *tree) pathOf(name string) string { return filepath.Join(t.dir, name) }

// isNeighbour reports whether another resource manages a name.
func (t *tree) isNeighbour(name string) bool { return has(t.call.Neighbours, t.pathOf(name)) }

// own returns the files of a source but for those that another resource manages.
func (t *tree) own(source *model.Source) []model.SourceFile {
	if source == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(source.Files), func(file model.SourceFile) bool { return t.isNeighbour(file.Path) })
}

func (t *tree) isFolder(name string) bool {
	is, known := t.folders[name]
	if !known && (name == "." || t.isFolder(path.Dir(name))) {
		found, _ := statEntry(t.pathOf(name)) // whatever is done there next meets the same error
		is = found.exists && found.kind == fs.ModeDir
	}
	t.folders[name] = is
	return is
}

func (t *tree) read(name string) (entry, error) {
	if !t.isFolder(path.Dir(name)) {
		return entry{}, nil
	}
	return readEntry(t.pathOf(name))
}

func isExecutable(a access) bool { return a.mode&0o100 != 0 }

// declare returns a source's file as an element of the attribute files.
func (t *tree) declare(file model.SourceFile) cty.Value {
	return cty.ObjectVal(map[string]cty.Value{
		"sha256": cty.StringVal(file.SHA256), "size": cty.NumberIntVal(file.Size), "executable": cty.BoolVal(file.Executable),
		"owner": t.declared.GetAttr("owner"), "group": t.declared.GetAttr("group"),
	})
}

// describe is declare for a file on the disk.
func (t *tree) describe(found entry) cty.Value {
	file := t.declare(model.SourceFile{SHA256: found.sha256, Size: found.size, Executable: isExecutable(found.access)})
	return handler.With(file, accessDrift(t.declared, found.access))
}

// treeWork is what it takes to make a tree match.
type treeWork struct {
	// dropped holds the files and folders that Reeve made and that the source no longer has. unmanaged holds what
	// purge removes. Both are sorted.
	dropped, unmanaged []string
	differing          []model.SourceFile
	// foreign lists, sorted, those of the dropped and the differing files whose content Reeve did not write.
	foreign  []string
	obstacle error
	// made and edited are the lists of the treeOrigin that follows.
	made, edited []string
}

func (w treeWork) isEmpty() bool { return len(w.dropped)+len(w.unmanaged)+len(w.differing) == 0 }

// withFolders returns some names and the folders that lead to them.
func withFolders(names []string) map[string]bool {
	all := map[string]bool{}
	for _, name := range names {
		for ; name != "." && !all[name]; name = path.Dir(name) {
			all[name] = true
		}
	}
	return all
}

// survey compares the disk with the planned directory, which is null for a destroy.
func (t *tree) survey(goal handler.Goal, planned cty.Value, from treeOrigin) (work treeWork, err error) {
	before, names := filesOf(goal.Prior.Value), slices.Collect(maps.Keys(filesOf(planned)))
	noteForeign := func(name string, found entry) {
		file, known := before[name]
		if found.isFile() && (!known || found.sha256 != resource.Text(file, "sha256") || has(from.EditedFiles, name)) {
			work.foreign = append(work.foreign, name)
		}
	}
	wanted := withFolders(names)
	for _, name := range from.Made {
		if wanted[name] && !t.changesKind(name, filesOf(planned)) {
			work.made = append(work.made, name)
			continue
		}
		found, err := t.read(name)
		if err != nil {
			return work, err
		} else if (found.isFile() || t.isFolder(name)) && !t.isNeighbour(name) {
			work.dropped = append(work.dropped, name)
			noteForeign(name, found)
		}
	}
	if !planned.IsNull() && resource.IsTrue(planned, "purge") {
		if work.unmanaged, err = t.unmanaged(names, work.dropped); err != nil {
			return work, err
		}
	}
	if goal.Source == nil && len(names) > 0 { // it is under ignore_changes
		work.edited = from.EditedFiles
	}
	leaves := func(name string) bool { return has(work.dropped, name) || has(work.unmanaged, name) }
	for _, file := range t.own(goal.Source) {
		found, err := t.read(file.Path)
		if err != nil {
			return work, err
		} else if found.isFile() && handler.Same(t.describe(found), t.declare(file)) {
			continue
		}
		work.differing = append(work.differing, file)
		if found.sha256 != file.SHA256 {
			noteForeign(file.Path, found)
		}
		if err := found.checkReplaceable(t.pathOf(file.Path)); err != nil && !leaves(file.Path) {
			work.obstacle = err
		} else if !found.isFile() {
			work.made = append(work.made, file.Path)
		}
		for folder := path.Dir(file.Path); folder != "." && !t.isFolder(folder); folder = path.Dir(folder) {
			work.made = append(work.made, folder)
			if found, _ := t.read(folder); found.exists && !leaves(folder) {
				work.obstacle = errors.Errorf("%s is %s, not a directory; remove it, or set purge", t.pathOf(folder), found.describe())
			}
		}
	}
	work.made, work.foreign = sortedSet(work.made), sortedSet(work.foreign)
	return work, nil
}

// changesKind reports whether the disk has a folder where a file is wanted, or no folder where one is.
func (t *tree) changesKind(name string, files map[string]cty.Value) bool {
	_, isFile := files[name]
	return isFile == t.isFolder(name)
}

// carryOut removes first, since that may make room.
func (t *tree) carryOut(ctx context.Context, work treeWork, copies *Copies) error {
	kept := 0
	keep := func(name string) error {
		if !has(work.foreign, name) && !has(work.unmanaged, name) {
			return nil
		}
		found, err := t.read(name)
		if err != nil || !found.isFile() {
			return err
		}
		if err = makeReadable(t.pathOf(name), found); err == nil {
			_, err = copies.keep(t.pathOf(name), path.Base(t.labelOf(name)))
		}
		kept++
		return errors.Annotate(err, "left as it was, because no copy of it could be kept")
	}
	defer func() {
		if kept > 0 {
			t.call.Log.Remarkf("the old content of %d of its files is kept for %d days in %s; on its host, `reeve agent unseal FILE` prints one",
				kept, copyDays, copies.dir)
		}
	}()
	if err := t.remove(ctx, sortedSet(work.dropped, work.unmanaged), keep); err != nil {
		return err
	}
	clear(t.folders)
	for _, file := range work.differing {
		if err := t.write(ctx, file, keep); err != nil {
			return errors.Annotate(err, t.labelOf(file.Path))
		}
	}
	return nil
}

// labelOf returns a name as logs and the names of copies may have it.
func (t *tree) labelOf(name string) string {
	if resource.IsSensitive(t.call, "path", model.SourceArgument) {
		return "a file"
	}
	return name
}

// remove removes sorted entries, the last first, and leaves a folder that is not empty. It goes through an os.Root,
// so not even a link that appears meanwhile can lead it out of the directory.
func (t *tree) remove(ctx context.Context, names []string, keep func(name string) error) error {
	if len(names) == 0 {
		return nil
	}
	root, err := os.OpenRoot(t.dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, name := range slices.Backward(names) {
		err := ctx.Err()
		if err == nil {
			err = keep(name)
		}
		if err == nil {
			err = root.Remove(name)
		}
		switch {
		case err == nil:
			t.call.Log.Infof("removed %s", t.labelOf(name))
		case !resource.IsMissing(err) && !errors.Is(err, syscall.ENOTEMPTY) && !errors.Is(err, syscall.EEXIST):
			return errors.Annotate(err, t.labelOf(name))
		}
	}
	return atomicfile.SyncFolder(t.dir)
}

// write gives one file its content and access. A file that is there keeps its mode, but for whether it is executable.
func (t *tree) write(ctx context.Context, file model.SourceFile, keep func(name string) error) error {
	owner, err := declaredAccess(t.declared)
	if err == nil {
		err = t.makeFolders(path.Dir(file.Path), owner.or(access{defaultFolderMode, unmanaged, unmanaged}))
	}
	if err != nil {
		return err
	}
	target := t.pathOf(file.Path)
	found, err := readEntry(target)
	if err != nil {
		return err
	}
	next := version{access: owner.or(access{defaultFileMode, unmanaged, unmanaged})}
	if found.isFile() {
		next.access = owner.or(found.access)
	}
	if !file.Executable && isExecutable(next.access) {
		next.mode &^= 0o111
	} else if file.Executable && !isExecutable(next.access) {
		next.mode |= 0o100 | next.mode&0o044>>2 // whoever may read it
	}
	// A hard link may be another name of a file outside the directory, which must not get this access.
	if found.sha256 == file.SHA256 && found.links == 1 {
		return setFileAccess(target, next.access)
	}
	content, err := openSource(ctx, t.call, file)
	if err != nil {
		return err
	}
	defer content.Close()
	next.stream = content
	if err := keep(file.Path); err != nil {
		return err
	}
	if err := replaceFile(target, found, next); err != nil {
		return err
	}
	t.call.Log.Infof("wrote %s", t.labelOf(file.Path))
	return nil
}

// makeFolders creates a folder and those that lead to it. One that is there keeps its access.
func (t *tree) makeFolders(name string, want access) error {
	if name == "." || t.isFolder(name) {
		return nil
	}
	if err := t.makeFolders(path.Dir(name), want); err != nil {
		return err
	}
	t.folders[name] = true
	return makeFolderWith(t.pathOf(name), want)
}

// replaceFile puts a version in the place of what was found.
func replaceFile(target string, found entry, next version) (err error) {
	if found.isFile() {
		if mounted, _ := mountinfo.Mounted(target); mounted {
			return writeInPlace(target, next)
		} else if next.xattrs, err = xattrsAt(target); err != nil {
			return err
		}
	}
	d, err := writeDraft(target, next)
	if err != nil {
		return err
	}
	defer d.discard()
	if err := d.publish(target); err != nil {
		return err
	}
	return atomicfile.SyncFolder(filepath.Dir(target))
}

// isDraft reports whether a file's name is one that an agent uses while it writes.
func isDraft(base string) bool { return strings.HasPrefix(base, ".reeve-") }
