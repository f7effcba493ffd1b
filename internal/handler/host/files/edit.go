package files

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/juju/errors"
	"github.com/moby/sys/mountinfo"
	"github.com/zclconf/go-cty/cty"
	"golang.org/x/sync/semaphore"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/system/atomicfile"
)

const (
	errChanged        = errors.ConstError("another program keeps changing it")
	errOpenForWriting = errors.ConstError("another program has it open for writing")
)

var (
	// writerTimeout is how long an edit waits for other writers.
	writerTimeout = 10 * time.Second
	// editLocks has a *semaphore.Weighted for each real path that this process has edited.
	editLocks sync.Map
)

// editor changes files that others write too, and loses nothing of theirs. The edits of one process take
// turns under editLocks, and those of several agents under the lock of the draft. Other programs take no lock.
// So a new version goes in only if the old one is still as it was read, and otherwise the edit starts again.
type editor struct {
	workDir string
	copies  *Copies
}

// textChange returns the next version of a text, and whether that lacks lines which Reeve did not write.
type textChange func(text) (next text, losesOthers bool, err error)

// edit changes the file that a part is declared in. argument names the attribute with the part's text.
func (e editor) edit(ctx context.Context, call handler.Call, declared cty.Value, argument string, change textChange) error {
	stored, _ := editLocks.LoadOrStore(realPath(pathOf(declared)), semaphore.NewWeighted(1))
	lock := stored.(*semaphore.Weighted)
	if lock.Acquire(ctx, 1) != nil {
		return handler.ErrWithdrawn
	}
	defer lock.Release(1)
	return outwaitWriters(ctx, func() error { return e.editOnce(ctx, call, declared, resource.IsSensitive(call, argument), change) })
}

// outwaitWriters repeats an attempt for as long as other writers are in its way, up to writerTimeout.
func outwaitWriters(ctx context.Context, attempt func() error) error {
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.MaxInterval = time.Millisecond, 200*time.Millisecond
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		err := attempt()
		if err != nil && !errors.Is(err, errChanged) && !errors.Is(err, errOpenForWriting) && !errors.Is(err, errBusy) {
			err = backoff.Permanent(err)
		}
		return struct{}{}, err
	}, backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(writerTimeout))
	return err
}

func (e editor) editOnce(ctx context.Context, call handler.Call, declared cty.Value, sensitive bool, change textChange) error {
	path, validate := pathOf(declared), declared.GetAttr("validate")
	old, err := takeSnapshot(path)
	if err != nil {
		return err
	}
	defer old.close()
	if old.exists() && isOpenForWriting(old.file) {
		return errOpenForWriting // what was read may be half of what is to come
	}
	changed, losesOthers, err := change(parseText(old.content))
	content := changed.String()
	if err != nil || content == old.content {
		return err
	}
	if !old.exists() && !resource.IsTrue(declared, "create") {
		return errors.New("there is no such file; make this resource depend on what brings it, or set create = true")
	}

	next := version{content: []byte(content), access: access{defaultFileMode, unmanaged, unmanaged}}
	mounted := false
	if old.exists() {
		next.access = accessOf(old.info)
		if mounted, _ = mountinfo.Mounted(path); !mounted { // if that check fails, the rename reports the problem
			if next.xattrs, err = xattrsOf(old.file); err != nil {
				return err
			}
		}
	} else if sensitive {
		next.mode = privateFileMode
	}
	var d *draft
	if !mounted || !validate.IsNull() {
		if d, err = writeDraft(path, next); err != nil {
			return err
		}
		defer d.discard()
	}
	if !validate.IsNull() {
		var secrets []string
		if sensitive || !old.isPublic(path) || suggestsCredential(old.content) {
			secrets = []string{old.content}
		}
		if sensitive {
			secrets = append(secrets, content)
		}
		if err := d.validate(ctx, call, validate, e.workDir, secrets); err != nil {
			return err
		}
	}
	if losesOthers {
		if err := e.copies.keepBefore(call, path); err != nil {
			return err
		}
	}

	switch {
	case !old.exists():
		err = d.publishNew(path)
	case mounted:
		if err = old.checkCurrent(path); err == nil {
			call.Log.Warnf("%s is a mount point, so it is written in place, and a reader may see a part", path)
			err = rewrite(path, old.content, content)
		}
	default:
		err = d.publishOver(ctx, path, old)
	}
	if err != nil {
		return err
	}
	if old.exists() && old.info.Sys().(*syscall.Stat_t).Nlink > 1 {
		call.Log.Warnf("%s had other hard links, which keep the old content", path)
	}
	call.Log.Infof("edited %s", path)
	return nil
}

// publishNew puts a draft in place, unless a file has appeared there.
func (d *draft) publishNew(path string) error {
	err := os.Link(d.name, path)
	if errors.Is(err, fs.ErrExist) {
		return errChanged
	} else if err != nil { // the file system has no hard links
		err = d.publish(path)
	}
	return cmp.Or(err, atomicfile.SyncFolder(filepath.Dir(path)))
}

// publishOver puts a draft in the place of the old version. Another program can still get in between the
// check and the rename. So the two versions are exchanged, and the old one is looked at once more.
func (d *draft) publishOver(ctx context.Context, path string, old snapshot) error {
	// The exchange uses a second name, so that the draft's own stays taken and locked until the end.
	aside := d.name + asideSuffix
	defer os.Remove(aside)
	cannotExchange := os.Link(d.name, aside)
	if err := old.checkCurrent(path); err != nil {
		return err
	}
	beforeExchange()
	if cannotExchange == nil {
		cannotExchange = exchange(aside, path)
	}
	if errors.Is(cannotExchange, fs.ErrNotExist) {
		return errChanged
	} else if cannotExchange != nil {
		if err := d.publish(path); err != nil {
			return err
		}
	} else if displaced, err := os.Lstat(aside); err == nil && !os.SameFile(displaced, old.info) {
		return cmp.Or(os.Rename(aside, path), error(errChanged)) // it had just been replaced, and that version goes back
	}
	return cmp.Or(atomicfile.SyncFolder(filepath.Dir(path)), carryOver(ctx, old, path))
}

// beforeExchange lets a test write at the worst moment.
var beforeExchange = func() {}

// carryOver repeats in the new version of a file what was written to the old one since it was read.
func carryOver(ctx context.Context, old snapshot, path string) error {
	stillOpen := outwaitWriters(context.WithoutCancel(ctx), func() error {
		if isOpenForWriting(old.file) {
			return errOpenForWriting
		}
		return nil
	})
	late, err := old.reread()
	switch {
	case err != nil:
		return err
	case late == old.content:
	case strings.HasPrefix(late, old.content):
		err = rewrite(path, old.content, late)
	default:
		err = cmp.Or(rewrite(path, old.content, late), error(errChanged)) // which has undone the edit
	}
	return cmp.Or(err, stillOpen)
}

// rewrite takes a file from one content to another in place. If that only adds to its end, it appends,
// and so spares what others append meanwhile.
func rewrite(path, from, to string) error {
	flag := os.O_APPEND
	added, appends := strings.CutPrefix(to, from)
	if !appends {
		flag, added = 0, to
	}
	file, err := os.OpenFile(path, safeOpen|os.O_WRONLY|flag, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err = file.WriteString(added); err == nil && !appends {
		err = file.Truncate(int64(len(to)))
	}
	return cmp.Or(err, file.Sync())
}
