// Package content fetches the release's files that an agent needs, and keeps them by their SHA-256.
//
// A file is fetched piece by piece into a partial one, so a transfer that is cut off goes on where it
// stopped. It gets its name only once it is found to have that SHA-256, and is verified again at each use.
// So nothing here needs to be synced, and the whole folder may be deleted at any time.
package content

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/juju/errors"
	"golang.org/x/sync/errgroup"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/wakeup"
)

const partialSuffix = ".partial"

const errDamaged = errors.ConstError("it does not have the SHA-256 that the release gives")

// Cache implements handler.Cache. It is safe for concurrent use.
type Cache struct {
	dir string

	mu   sync.Mutex
	link *Link // the last one; nil before the first
	// busy has a channel for each file that is being fetched or verified, which is closed when that ends.
	busy map[string]chan struct{}
	// watched holds the sources of the deployed resources. It is nil until a controller has listed those.
	watched map[model.ResourceID]*model.Source
}

// NewCache returns the cache in an agent's data folder.
func NewCache(dataDir string) *Cache {
	return &Cache{dir: filepath.Join(dataDir, "content"), busy: map[string]chan struct{}{}}
}

// Fetch implements handler.Cache.
func (c *Cache) Fetch(ctx context.Context, files []model.SourceFile) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(model.MaxContentRequests)
	for _, file := range files {
		group.Go(func() error {
			return c.with(ctx, file, func(path string) error {
				if touch(path) == nil {
					return nil
				}
				return c.download(ctx, file, path)
			})
		})
	}
	return group.Wait()
}

// Open implements handler.Cache.
func (c *Cache) Open(ctx context.Context, file model.SourceFile) (opened *os.File, _ error) {
	err := c.with(ctx, file, func(path string) (err error) {
		if touch(path) != nil || verify(path, file) != nil {
			err = c.download(ctx, file, path)
		}
		if err == nil {
			opened, err = os.Open(path)
		}
		return err
	})
	return opened, err
}

// with calls work with a file's path, when no other call works on that file.
func (c *Cache) with(ctx context.Context, file model.SourceFile, work func(path string) error) error {
	if !bundle.ValidSum(file.SHA256) {
		return errors.NotValidf("the SHA-256 %q", file.SHA256)
	}
	done := make(chan struct{})
	for other := c.claim(file.SHA256, done); other != nil; other = c.claim(file.SHA256, done) {
		if !wakeup.Await(ctx, other) {
			return ctx.Err()
		}
	}
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.busy, file.SHA256)
		close(done)
	}()
	return work(filepath.Join(c.dir, file.SHA256))
}

// claim marks a file as busy until done is closed. If it is busy already, it returns the channel to wait for.
func (c *Cache) claim(sum string, done chan struct{}) <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	if other := c.busy[sum]; other != nil {
		return other
	}
	c.busy[sum] = done
	return nil
}

// touch notes that a file is in use. It fails if the file is missing.
func touch(path string) error { return os.Chtimes(path, time.Time{}, time.Now()) }

func verify(path string, file model.SourceFile) error {
	content, err := os.Open(path)
	if err != nil {
		return err
	}
	defer content.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, content); err != nil {
		return err
	}
	if hex.EncodeToString(hash.Sum(nil)) != file.SHA256 {
		return errDamaged
	}
	return nil
}

// download puts a verified file at a path.
func (c *Cache) download(ctx context.Context, file model.SourceFile, path string) error {
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return err
	}
	partial := path + partialSuffix
	for {
		resumed, err := c.complete(ctx, file, partial)
		if err != nil {
			return err
		}
		err = verify(partial, file)
		if err == nil {
			return os.Rename(partial, path)
		}
		// A crash may have damaged what an earlier transfer left. Then a whole new one is tried.
		if os.Remove(partial) != nil || !resumed {
			return err
		}
	}
}

// complete adds the pieces that a partial file lacks, and reports whether it had any.
func (c *Cache) complete(ctx context.Context, file model.SourceFile, partial string) (resumed bool, _ error) {
	to, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return false, err
	}
	defer to.Close()
	info, err := to.Stat()
	if err != nil {
		return false, err
	}
	first := int(min(info.Size(), file.Size) / bundle.PieceSize)
	if err := to.Truncate(int64(first) * bundle.PieceSize); err != nil {
		return false, err
	}
	c.mu.Lock()
	link := c.link
	c.mu.Unlock()
	for n := first; n < bundle.PieceCount(file.Size); n++ {
		if link == nil {
			return false, errors.WithType(errUnlinked, handler.ErrWithdrawn)
		}
		piece, err := link.fetch(ctx, file.SHA256, n)
		if err == nil {
			_, err = to.Write(piece)
		}
		if err != nil {
			return false, err
		}
	}
	return first > 0, to.Close()
}
