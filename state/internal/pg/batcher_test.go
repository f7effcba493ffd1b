package pg

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/juju/errors"
)

// slowBatcher is a Batcher whose reads the test answers. Each finds every key but "absent".
type slowBatcher struct {
	*testing.T
	Batcher[string, string]
	reads chan slowRead
}

type slowRead struct {
	keys []string
	end  chan<- error
}

func runBatcher(t *testing.T, story func(*slowBatcher)) {
	synctest.Test(t, func(t *testing.T) { story(&slowBatcher{T: t, reads: make(chan slowRead, 10)}) })
}

func (l *slowBatcher) read(ctx context.Context, keys []string) (map[string]string, error) {
	end := make(chan error, 1)
	l.reads <- slowRead{slices.Sorted(slices.Values(keys)), end}
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-end:
		found := map[string]string{}
		for _, key := range keys {
			if key != "absent" && err == nil {
				found[key] = key + "!"
			}
		}
		return found, err
	}
}

func (l *slowBatcher) ask(ctx context.Context, key string) <-chan string {
	answer := make(chan string, 1)
	go func() {
		value, found, err := l.Get(ctx, key, l.read)
		answer <- fmt.Sprintf("%s %t %v", value, found, err)
	}()
	synctest.Wait()
	return answer
}

// wantRead returns what ends the one read that has begun.
func (l *slowBatcher) wantRead(keys ...string) chan<- error {
	l.Helper()
	if synctest.Wait(); len(l.reads) != 1 {
		l.Fatalf("%d reads have begun, want one of %q", len(l.reads), keys)
	}
	read := <-l.reads
	equal(l, "the keys", read.keys, keys)
	return read.end
}

func TestThoseWhoAskDuringAReadShareTheNext(t *testing.T) {
	runBatcher(t, func(l *slowBatcher) {
		ctx := l.Context()
		first := l.ask(ctx, "a")
		end := l.wantRead("a")
		// The read that is under way may be older than what these have seen.
		again, twin, absent := l.ask(ctx, "a"), l.ask(ctx, "a"), l.ask(ctx, "absent")
		equal(l, "more reads", len(l.reads), 0)
		end <- errors.New("lost")
		equal(l, "the first", <-first, " false lost")
		l.wantRead("a", "absent") <- nil
		equal(l, "the others", []string{<-again, <-twin, <-absent}, []string{"a! true <nil>", "a! true <nil>", " false <nil>"})
	})
}

func TestACallerWhoLeavesALookupFailsNoOther(t *testing.T) {
	runBatcher(t, func(l *slowBatcher) {
		l.ask(l.Context(), "a")
		end := l.wantRead("a")
		reading, stopReader := context.WithCancel(l.Context())
		following, stopFollower := context.WithCancel(l.Context())
		reader, follower, patient := l.ask(reading, "b"), l.ask(following, "c"), l.ask(l.Context(), "d")
		end <- nil
		l.wantRead("b", "c", "d")
		stopFollower()
		equal(l, "the follower", <-follower, " false context canceled")
		stopReader()
		equal(l, "the reader", <-reader, " false context canceled")
		l.wantRead("d") <- nil
		equal(l, "the one who stayed", <-patient, "d! true <nil>")
	})
}

func TestAReadThatHangsHoldsUpTheNextOnlyBriefly(t *testing.T) {
	runBatcher(t, func(l *slowBatcher) {
		l.ask(l.Context(), "a")
		l.wantRead("a")
		next := l.ask(l.Context(), "b")
		time.Sleep(longestWait)
		l.wantRead("b") <- nil
		equal(l, "the next", <-next, "b! true <nil>")
	})
}
