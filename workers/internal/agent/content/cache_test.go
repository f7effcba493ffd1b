package content

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
)

var (
	large     = bytes.Repeat([]byte("0123456"), bundle.PieceSize/2)
	largeFile = model.SourceFile{SHA256: bundle.Sum(large), Size: int64(len(large))}
)

// during runs work while a link answers with some content. The link is cut once it is asked for the piece
// cutAt. It returns the pieces that were sent.
func during(c *Cache, content []byte, cutAt int, work func()) (sent []int) {
	link, done := c.Link(), make(chan struct{})
	var controller sync.WaitGroup
	controller.Go(func() {
		defer link.Close()
		for {
			select {
			case <-done:
				return
			case r := <-link.Requests():
				if r.Piece == cutAt {
					return
				}
				piece, _ := bundle.InMemory(content).Piece(r.Piece)
				sent = append(sent, r.Piece)
				link.Deliver(model.ControllerMessage{Chunks: []model.ContentChunk{{ID: r.ID, Data: piece[:5], More: true}, {ID: r.ID, Data: piece[5:]}}})
			}
		}
	})
	work()
	close(done)
	controller.Wait()
	return sent
}

func wantLarge(t *testing.T, c *Cache) {
	t.Helper()
	file, err := c.Open(t.Context(), largeFile)
	if err != nil {
		t.Error(err)
		return
	}
	defer file.Close()
	if got, err := io.ReadAll(file); err != nil || !bytes.Equal(got, large) {
		t.Errorf("the content differs; %v", err)
	}
}

func wantSent(t *testing.T, got []int, want ...int) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("the pieces %v were sent, want %v", got, want)
	}
}

func cutOff(t *testing.T, c *Cache) {
	t.Helper()
	wantSent(t, during(c, large, 2, func() {
		if err := c.Fetch(t.Context(), []model.SourceFile{largeFile}); !errors.Is(err, handler.ErrWithdrawn) {
			t.Errorf("a cut link gave %v", err)
		}
	}), 0, 1)
}

func TestATransferGoesOnWhereItStoppedAndIsMadeOnce(t *testing.T) {
	dir := t.TempDir()
	cutOff(t, NewCache(dir))
	c := NewCache(dir)
	wantSent(t, during(c, large, -1, func() {
		var users sync.WaitGroup
		for range 3 {
			users.Go(func() { wantLarge(t, c) })
		}
		users.Wait()
	}), 2, 3)
	wantLarge(t, c) // with no link
}

func TestOnlyVerifiedContentIsHandedOut(t *testing.T) {
	c := NewCache(t.TempDir())
	path := filepath.Join(c.dir, largeFile.SHA256)
	damage := func(path string) {
		if err := os.WriteFile(path, make([]byte, 2*bundle.PieceSize), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	during(c, bytes.ToUpper(slices.Concat([]byte("x"), large[1:])), -1, func() {
		if _, err := c.Open(t.Context(), largeFile); !errors.Is(err, errDamaged) {
			t.Errorf("wrong content gave %v", err)
		}
	})
	damage(path + partialSuffix)
	wantSent(t, during(c, large, -1, func() { wantLarge(t, c) }), 2, 3, 0, 1, 2, 3)
	damage(path)
	wantSent(t, during(c, large, -1, func() { wantLarge(t, c) }), 0, 1, 2, 3)
	if _, err := c.Open(context.Background(), model.SourceFile{SHA256: "../journal.db"}); !errors.Is(err, errors.NotValid) {
		t.Errorf("a path for a hash gave %v", err)
	}
}

func TestAFileGoesOnlyWhenNothingHasNeededItForAWhile(t *testing.T) {
	c := NewCache(t.TempDir())
	during(c, large, -1, func() { wantLarge(t, c) })
	now := time.Now()
	after := func(passed time.Duration, change *model.Watches, want bool) {
		t.Helper()
		c.noteNeeds(model.ControllerMessage{Watches: change})
		now = now.Add(passed)
		c.collectOnce(now)
		if entries, _ := os.ReadDir(c.dir); len(entries) > 0 != want {
			t.Fatalf("the cache holds %v", entries)
		}
	}
	after(2*retention, nil, true) // no controller has said what is needed
	watch := model.Watch{Task: model.Task{Resource: "a", Source: &model.Source{Files: []model.SourceFile{largeFile}}}}
	after(2*retention, &model.Watches{Reset: true, Set: []model.Watch{watch}}, true)
	after(2*retention, nil, true)
	after(retention/2, &model.Watches{Removed: []model.ResourceID{"a"}}, true)
	after(retention, nil, false)
}
