package files

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"unicode/utf8"

	"github.com/juju/errors"
	"golang.org/x/sync/errgroup"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/system/atomicfile"
)

// parallelWrites lets the syncs of many small files share the disk's commits.
const parallelWrites = 8

// archiveFolder is a folder that holds the members of an archive. It may belong to another user, who can put
// links in it at any time. So it is changed only through a Root, from which no link leads out.
type archiveFolder struct{ *os.Root }

// occupant is what has a member's name.
type occupant struct {
	member
	access
}

// inspect returns what has a name. It does not read a file that has not changed since it was a known version.
func (f archiveFolder) inspect(name string, known versions) (found occupant, err error) {
	info, err := f.Lstat(name)
	if err != nil {
		return found, err
	}
	found = occupant{member{Name: name, Mode: info.Mode() & (fs.ModeType | fs.ModePerm)}, accessOf(info)}
	switch info.Mode().Type() {
	case fs.ModeSymlink:
		found.Content, err = f.Readlink(name)
	case 0:
		found.Changed = changeTime(info)
		if i := slices.IndexFunc(known, func(m member) bool { return m.Changed == found.Changed }); i >= 0 {
			found.Content = known[i].Content
		} else {
			found.Content, err = f.hash(name)
		}
	}
	return found, err
}

func (f archiveFolder) hash(name string) (string, error) {
	file, err := f.OpenFile(name, safeOpen, 0)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), err
}

// list returns all that the folder holds.
func (f archiveFolder) list() (members []member, err error) {
	err = fs.WalkDir(f.FS(), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		found, err := f.inspect(name, nil)
		if !utf8.ValidString(name + found.Content) {
			return errors.Errorf("the name %q is not UTF-8", name)
		}
		found.Changed = 0
		members = append(members, found.member)
		return err
	})
	return members, err
}

// survey returns the occupants of some members' names. Nothing that is behind a link counts as being there.
func (f archiveFolder) survey(members []member, known map[string]versions) (map[string]occupant, error) {
	occupants := map[string]occupant{}
	for _, m := range members {
		if parent := filepath.Dir(m.Name); parent != "." && !occupants[parent].Mode.IsDir() {
			continue
		}
		if found, err := f.inspect(m.Name, known[m.Name]); err == nil {
			occupants[m.Name] = found
		} else if !resource.IsMissing(err) {
			return nil, err
		}
	}
	return occupants, nil
}

// accessFor returns the access that a member is to have. A folder that was there before keeps its own.
func accessFor(m member, declared access) access {
	switch {
	case m.Mode.IsDir() && !m.Created:
		return access{unmanaged, unmanaged, unmanaged}
	case m.Mode.Type() != fs.ModeSymlink:
		declared.mode = int(m.Mode.Perm())
	}
	return declared
}

// isInPlace reports whether a member is there as it should be.
func isInPlace(m member, declared access, occupants map[string]occupant) bool {
	found, exists := occupants[m.Name]
	return exists && found.is(m) && accessFor(m, declared).or(found.access) == found.access
}

// update makes the folder hold the members of a staged archive, in place of those in the record. It refuses
// before its first change if something of another's is in the way. It saves the record as it goes.
func (f archiveFolder) update(ctx context.Context, call handler.Call, staged archiveFolder, record *archiveRecord, declared access, copies *Copies) error {
	members, err := staged.list()
	if err != nil {
		return err
	}
	known := record.byName()
	occupants, err := f.survey(slices.Concat(record.Members, members), known)
	if err != nil {
		return err
	}
	leaving := maps.Clone(known)
	for i, m := range members {
		found, exists := occupants[m.Name]
		created := known[m.Name].wereCreated()
		members[i].Created = created || !exists
		if isSpecial := found.Mode.Type()&^(fs.ModeDir|fs.ModeSymlink) != 0; !exists || found.Mode.IsDir() == m.Mode.IsDir() && !isSpecial {
			delete(leaving, m.Name)
		} else if !created || !known[m.Name].include(found.member) {
			return errors.Errorf("%s is %s, where the archive has %s; remove it, or exclude that entry", filepath.Join(f.Name(), m.Name),
				entry{kind: found.Mode.Type()}.describe(), entry{kind: m.Mode.Type()}.describe())
		}
	}
	for _, m := range members {
		found, path := occupants[m.Name], filepath.Join(f.Name(), m.Name)
		switch {
		case found.Content == "" || found.is(m) || known[m.Name].include(found.member):
		case found.Mode.Type() == fs.ModeSymlink:
			call.Log.Warnf("%s was a symbolic link to %s, which is left alone", path, found.Content)
		default:
			if err := copies.keepBefore(call, path); err != nil {
				return errors.Annotate(err, path)
			}
		}
	}

	record.Unpacked, record.Members = "", slices.Concat(record.Members, members)
	if err := record.save(); err != nil {
		return err
	}
	if err := f.clear(call.Log, leaving, occupants); err != nil {
		return err
	}
	if err := f.fill(ctx, call.Log, staged, members, declared, occupants); err != nil {
		return err
	}
	record.Members = members
	return nil
}

// clear removes the members that Reeve created and that are still as it wrote them, also from occupants.
func (f archiveFolder) clear(log *handler.Log, members map[string]versions, occupants map[string]occupant) error {
	emptied := map[string]bool{}
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(members))) {
		_ = f.Remove(draftName(name)) // there is one only if an agent was killed
		found, exists := occupants[name]
		if !exists || !members[name].wereCreated() {
			continue
		}
		if !members[name].include(found.member) {
			log.Warnf("left %s in place, because it has been changed", filepath.Join(f.Name(), name))
			continue
		}
		if err := f.Remove(name); errors.Is(err, syscall.ENOTEMPTY) || errors.Is(err, syscall.EEXIST) {
			log.Warnf("left %s in place, because it is not empty", filepath.Join(f.Name(), name))
			continue
		} else if err != nil && !resource.IsMissing(err) {
			return err
		}
		delete(occupants, name)
		delete(emptied, name)
		emptied[filepath.Dir(name)] = true
	}
	return f.sync(emptied)
}

// fill puts in place the members that are not, and notes when each file was changed.
func (f archiveFolder) fill(ctx context.Context, log *handler.Log, staged archiveFolder, members []member, declared access, occupants map[string]occupant) error {
	writes, failed := errgroup.WithContext(ctx)
	writes.SetLimit(parallelWrites)
	changed, count := map[string]bool{}, 0
	var err error
	for i := 0; i < len(members) && err == nil && failed.Err() == nil; i++ {
		m := &members[i]
		found, exists := occupants[m.Name]
		if isInPlace(*m, declared, occupants) {
			m.Changed = found.Changed
			continue
		}
		want := accessFor(*m, declared)
		if exists && found.Mode.Type() == m.Mode.Type() {
			want = want.or(found.access)
		}
		changed[filepath.Dir(m.Name)] = true
		count++
		if m.Mode.IsDir() {
			err = f.putFolder(m.Name, want)
		} else {
			writes.Go(func() error { return f.put(staged, m, want) })
		}
	}
	if err = cmp.Or(writes.Wait(), err); err == nil && ctx.Err() != nil {
		err = resource.NoAnswerIfStopped(resource.ErrStopped)
	} else if err == nil {
		log.Infof("unpacked %d of the archive's %d entries into %s", count, len(members), f.Name())
	}
	return cmp.Or(err, f.sync(changed))
}

func (f archiveFolder) putFolder(name string, want access) error {
	if err := f.Mkdir(name, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	folder, err := f.OpenFile(name, safeOpen|syscall.O_DIRECTORY, 0)
	if err != nil {
		return err
	}
	defer folder.Close()
	return errors.Annotate(want.applyTo(folder), name)
}

// put makes a file or a link under another name, and then renames it. So a program that runs from the folder
// keeps its old version, and a reader sees only whole ones.
func (f archiveFolder) put(staged archiveFolder, m *member, want access) (err error) {
	draft := draftName(m.Name)
	_ = f.Remove(draft) // if one stays, making it says so
	if m.Mode.Type() == fs.ModeSymlink {
		err = cmp.Or(f.Symlink(m.Content, draft), f.Lchown(draft, want.uid, want.gid))
	} else {
		err = f.copyFrom(staged, m.Name, draft, want)
	}
	if err == nil {
		err = f.Rename(draft, m.Name)
	}
	if err != nil {
		_ = f.Remove(draft)
		return errors.Annotate(err, m.Name)
	}
	if info, err := f.Lstat(m.Name); err == nil {
		m.Changed = changeTime(info)
	}
	return nil
}

func (f archiveFolder) copyFrom(staged archiveFolder, name, draft string, want access) error {
	from, err := staged.Open(name)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := f.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, privateFileMode)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return cmp.Or(err, want.applyTo(to), to.Sync(), to.Close())
}

func (f archiveFolder) sync(folders map[string]bool) error {
	for name := range folders {
		if err := atomicfile.SyncFolder(filepath.Join(f.Name(), name)); err != nil {
			return err
		}
	}
	return nil
}
