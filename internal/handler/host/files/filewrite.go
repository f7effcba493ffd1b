package files

import (
	"cmp"
	"context"
	"io"
	"os"
	"syscall"

	"github.com/moby/sys/mountinfo"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/resource"
)

// version is the content, the access and the extended attributes that a file is to have.
type version struct {
	content []byte
	stream  io.ReadSeeker // if set, it has the content instead
	access
	xattrs xattrs // nil for a new file, which inherits those of its folder
}

// writeTo writes the whole content, and returns its size.
func (v version) writeTo(file *os.File) (int64, error) {
	if v.stream == nil {
		n, err := file.Write(v.content)
		return int64(n), err
	}
	if _, err := v.stream.Seek(0, io.SeekStart); err != nil {
		return 0, err
	}
	return io.Copy(file, v.stream)
}

// nextVersion returns the planned version of a file. What the configuration leaves open is taken from the
// file that is there.
func nextVersion(call handler.Call, planned cty.Value, found entry) (next version, err error) {
	if next.access, err = declaredAccess(planned); err != nil {
		return next, err
	}
	if next.content, err = contentOf(planned); err != nil {
		return next, err
	}
	switch {
	case found.isFile():
		next.access = next.or(found.access)
		next.xattrs, err = xattrsAt(pathOf(planned))
	case hasSecretContent(call):
		next.access = next.or(access{privateFileMode, unmanaged, unmanaged})
	default:
		next.access = next.or(access{defaultFileMode, unmanaged, unmanaged})
	}
	return next, err
}

// write gives a file its planned content. The caller syncs the folder.
func (r fileResource) write(ctx context.Context, call handler.Call, goal handler.Goal, planned cty.Value, found entry) error {
	path, validate := pathOf(planned), planned.GetAttr("validate")
	next, err := nextVersion(call, planned, found)
	if err != nil {
		return err
	}
	if goal.Source != nil {
		source, err := openSource(ctx, call, goal.Source.Files[0])
		if err != nil {
			return err
		}
		defer source.Close()
		next.stream = source
	}
	// A mount point cannot be replaced by a rename. If the check for one fails, the rename reports the
	// problem.
	mounted := false
	if found.isFile() {
		mounted, _ = mountinfo.Mounted(path)
	}
	if mounted {
		next.xattrs = nil // the file keeps its own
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
		if hasSecretContent(call) && next.stream == nil {
			secrets = []string{string(next.content)}
		} else if hasSecretContent(call) {
			start, _ := io.ReadAll(io.NewSectionReader(d.lock, 0, maxKeptContent)) // it was just written
			secrets = []string{string(start)}
		}
		if err := d.validate(ctx, call, validate, r.workDir, secrets); err != nil {
			return err
		}
		if found, err = readEntry(path); err != nil { // it may have been edited meanwhile
			return err
		}
	}
	if found.isFile() && !wasWrittenByReeve(goal, found.sha256) {
		if err := r.copies.keepBefore(call, path); err != nil {
			return err
		}
	}
	oldTarget, _ := os.Readlink(path)
	if mounted {
		err = writeInPlace(path, next)
	} else {
		err = d.publish(path)
	}
	switch {
	case err != nil:
		return err
	case mounted:
		call.Log.Warnf("%s is a mount point, so it was written in place, and a reader may have seen a part", path)
	case oldTarget != "":
		call.Log.Warnf("%s was a symbolic link to %s, which was left alone", path, oldTarget)
	case found.links > 1:
		call.Log.Warnf("%s had other hard links, which keep the old content", path)
	}
	call.Log.Infof("wrote %s", path)
	return nil
}

// wasWrittenByReeve reports whether the content with this hash came from the configuration. Such content
// needs no copy, since the resource's history has it.
func wasWrittenByReeve(goal handler.Goal, sum string) bool {
	return goal.Prior.Exists() && sum != "" && sum == resource.Text(goal.Prior.Value, "sha256") && !resource.DecodeOrigin(goal.Prior.Private).Edited
}

// writeInPlace overwrites a file that cannot be replaced by a rename. During the write the file has only
// the permissions that both versions give.
func writeInPlace(path string, next version) error {
	file, err := os.OpenFile(path, safeOpen|syscall.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if err := (access{next.mode & accessOf(info).mode, next.uid, next.gid}).applyTo(file); err != nil {
		return err
	}
	size, err := next.writeTo(file)
	if err != nil {
		return err
	}
	return cmp.Or(file.Truncate(size), next.applyTo(file), file.Sync())
}

// makeReadable gives the owner read permission on a file that the agent owns and could not read. Without
// that, neither a copy nor the extended attributes could be kept.
func makeReadable(path string, found entry) error {
	const ownerReads = 0o400
	if !found.isFile() || found.sha256 != "" || found.uid != os.Geteuid() {
		return nil
	}
	return syscall.Chmod(path, uint32(found.mode|ownerReads))
}
