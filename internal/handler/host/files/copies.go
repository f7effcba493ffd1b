package files

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/internal/system/atomicfile"
)

const (
	copyDays = 7
	// maxCopies bounds the copies of one path, which another program may change again and again.
	maxCopies     = 10
	expireEvery   = time.Hour
	maxLabelBytes = 100
)

// Copies keeps, for some days, content that a host_file overwrote and that Reeve had not written. Such
// content may be secret, so each copy is sealed.
type Copies struct {
	dir string
	key *seal.Key
}

// NewCopies returns the copies in an agent's data folder.
func NewCopies(dataDir string, key *seal.Key) *Copies {
	return &Copies{dir: filepath.Join(dataDir, "overwritten"), key: key}
}

// beside returns another folder of the same data folder.
func (c *Copies) beside(name string) string { return filepath.Join(filepath.Dir(c.dir), name) }

// keep makes a sealed copy of a file, syncs it, and returns its path. The label becomes the end of its
// name.
func (c *Copies) keep(path, label string) (string, error) {
	file, _, err := openFile(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return "", err
	}
	if err := atomicfile.SyncFolder(filepath.Dir(c.dir)); err != nil {
		return "", err
	}
	// The copies of one path share a prefix, and sort by their age.
	prefix := fmt.Sprintf("%x-", c.key.Hash("overwritten path", []byte(path))[:6])
	label = strings.ToValidUTF8(label[:min(len(label), maxLabelBytes)], "")
	name := filepath.Join(c.dir, prefix+time.Now().UTC().Format("20060102T150405.000000")+"-"+label+seal.StreamSuffix)
	if err := atomicfile.Fill(name, func(to io.Writer) error {
		_, err := io.Copy(c.key.SealStream(to), file)
		return err
	}); err != nil {
		return "", err
	}
	c.removeSurplus(prefix)
	return name, nil
}

// removeSurplus leaves at most maxCopies with a prefix: the newest ones, and the oldest, which is most
// likely the original file.
func (c *Copies) removeSurplus(prefix string) {
	names, _ := fs.Glob(os.DirFS(c.dir), prefix+"*") // a copy that is missed now still expires
	for i := 1; i <= len(names)-maxCopies; i++ {
		_ = os.Remove(filepath.Join(c.dir, names[i]))
	}
}

// Expire removes each copy when its time is over, until ctx ends.
func (c *Copies) Expire(ctx context.Context) error {
	for ctx.Err() == nil {
		c.expireOnce(time.Now())
		select {
		case <-time.After(expireEvery):
		case <-ctx.Done():
		}
	}
	return nil
}

func (c *Copies) expireOnce(now time.Time) {
	entries, _ := os.ReadDir(c.dir) // whatever fails is tried again the next time
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && now.Sub(info.ModTime()) > copyDays*24*time.Hour {
			_ = os.Remove(filepath.Join(c.dir, entry.Name()))
		}
	}
}

// keepBefore copies the file that an action is about to overwrite or remove, and tells the user where.
func (c *Copies) keepBefore(call handler.Call, path string) error {
	label := filepath.Base(path)
	if resource.IsSensitive(call, "path") {
		label = "file"
	}
	name, err := c.keep(path, label)
	if err != nil {
		return errors.Annotate(err, "left as it was, because no copy of it could be kept")
	}
	call.Log.Remarkf("the old content is kept for %d days; on its host, `reeve agent unseal %s` prints it", copyDays, name)
	return nil
}
