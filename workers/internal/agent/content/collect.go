package content

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/reeve/reeve/internal/model"
)

// retention is how long a file stays after its last use, although no deployed resource has it as its source.
// That covers the time from a plan to its release, and from an action to its retry.
const retention = 15 * time.Minute

// noteNeeds follows the watches, since the controller has one for each deployed resource. They are kept when
// a link ends, so nothing that is needed goes while the controller is away.
func (c *Cache) noteNeeds(message model.ControllerMessage) {
	change := message.Watches
	if change == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if change.Reset || c.watched == nil {
		c.watched = map[model.ResourceID]*model.Source{}
	}
	for _, id := range change.Removed {
		delete(c.watched, id)
	}
	for _, watch := range change.Set {
		delete(c.watched, watch.Task.Resource)
		if watch.Task.Source != nil {
			c.watched[watch.Task.Resource] = watch.Task.Source
		}
	}
}

// Collect removes the files that nothing needs, until ctx ends.
func (c *Cache) Collect(ctx context.Context) error {
	for {
		select {
		case now := <-time.After(retention / 3):
			c.collectOnce(now)
		case <-ctx.Done():
			return nil
		}
	}
}

// collectOnce counts it as a use of a file that a deployed resource has it. So a resource that is without a
// watch for a moment, as during an action or a reconnect, loses nothing.
func (c *Cache) collectOnce(now time.Time) {
	needed := map[string]bool{}
	c.mu.Lock()
	known := c.watched != nil
	for _, source := range c.watched {
		for _, file := range source.Files {
			needed[file.SHA256] = true
		}
	}
	c.mu.Unlock()
	if !known {
		return
	}
	entries, _ := os.ReadDir(c.dir) // whatever fails is tried again the next time
	for _, entry := range entries {
		sum, path := strings.TrimSuffix(entry.Name(), partialSuffix), filepath.Join(c.dir, entry.Name())
		if needed[sum] {
			_ = os.Chtimes(path, time.Time{}, now)
			continue
		}
		c.mu.Lock()
		if info, err := os.Lstat(path); err == nil && c.busy[sum] == nil && now.Sub(info.ModTime()) > retention {
			_ = os.Remove(path)
		}
		c.mu.Unlock()
	}
}
