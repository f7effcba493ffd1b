package memory

import (
	"context"
	"testing"
	"testing/synctest"

	"github.com/juju/errors"
)

const mib = 1 << 20

func wantRoom(t *testing.T, what string, err error, room bool) {
	t.Helper()
	if room && err != nil || !room && !errors.Is(err, errors.QuotaLimitExceeded) {
		t.Fatalf("%s: %v", what, err)
	}
}

func TestLargeAccountsLeaveRoomForSmallOnes(t *testing.T) {
	l := NewLedger(1000 * mib)
	large, other, small := l.Keep("large"), l.Keep("other"), l.Keep("small")
	wantRoom(t, "the whole share", large.Set(600*mib), true)
	wantRoom(t, "a second large one", other.Set(30*mib), false)
	wantRoom(t, "what is optional", l.KeepIfAmple().Set(mib), false)
	wantRoom(t, "a small one", small.Set(20*mib), true)
	wantRoom(t, "growth", l.CheckGrowth("large", 590*mib), false)
	wantRoom(t, "shrinking", large.Set(590*mib), true)
	wantRoom(t, "less than it has", large.Need(mib), true)
	if got := l.SizeOf("large"); got != 590*mib {
		t.Errorf("it has %d", got)
	}
	large.Close()
	wantRoom(t, "the second once the first is closed", other.Set(580*mib), true)
	other.Close()
	small.Close()
	if l.Used() != 0 || len(l.named) != 0 {
		t.Errorf("%d bytes and %d names are left", l.Used(), len(l.named))
	}
}

func TestWorkWaitsOnlyForMemoryThatWillBeGivenBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := NewLedger(1000 * mib)
		first, second := l.Borrow(), l.Borrow()
		wantRoom(t, "what stays", l.Keep("a").Set(300*mib), true)
		wantRoom(t, "more than can ever be free", first.Await(t.Context(), 301*mib), false)
		wantRoom(t, "the first", first.Await(t.Context(), 200*mib), true)
		wantRoom(t, "growth, which counts no passing work", l.CheckGrowth("a", 600*mib), true)

		leaving, leave := context.WithCancel(t.Context())
		got := make(chan error, 2)
		go func() { got <- l.Borrow().Await(leaving, 200*mib) }()
		go func() { got <- second.Await(t.Context(), 200*mib) }()
		synctest.Wait()
		if len(got) > 0 {
			t.Fatalf("one did not wait: %v", <-got)
		}
		leave()
		if err := <-got; !errors.Is(err, context.Canceled) {
			t.Fatalf("a caller that left got %v", err)
		}
		first.Close()
		wantRoom(t, "the second", <-got, true)
	})
}
