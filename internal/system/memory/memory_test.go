package memory

import (
	"context"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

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
	if l.sums != [kinds]int64{} || len(l.named) != 0 {
		t.Errorf("%d bytes and %d names are left", l.sums, len(l.named))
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

func TestLargeAnswersTakeTurnsButAreNeverRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, began := NewLedger(1000*mib), time.Now()
		decode := func(a *Account) time.Duration {
			AwaitDecoding(WithAccount(t.Context(), a), 100*mib)
			return time.Since(began)
		}
		first := l.Borrow()
		time.AfterFunc(time.Second, first.Close)
		got := [4]time.Duration{decode(first), decode(l.Borrow()), decode(l.Borrow()), decode(l.Borrow())}
		if want := [4]time.Duration{0, 0, time.Second, 31 * time.Second}; got != want {
			t.Errorf("they went on after %v, want %v", got, want)
		}
	})
}

func TestMessagesHaveRoomOfTheirOwn(t *testing.T) {
	l := NewLedger(1000 * mib)
	environment, request := l.Keep("a"), l.Receive()
	wantRoom(t, "one alone", request.Set(850*mib), true)
	wantRoom(t, "an environment meanwhile", environment.Set(mib), false)
	wantRoom(t, "their own share", request.Set(150*mib), true)
	wantRoom(t, "an environment beside that", environment.Set(600*mib), true)
	wantRoom(t, "what small work has left", l.Receive().Set(100*mib), true)
	wantRoom(t, "more", l.Receive().Set(mib), false)
}

func TestATieCountsUntilItsObjectIsGarbage(t *testing.T) {
	l := NewLedger(1000 * mib)
	shared := new([64]byte)
	Tie(l, shared, 400*mib)
	Tie(l, new([64]byte), 100*mib)
	wantRoom(t, "what the garbage had", l.CheckGrowth("a", 200*mib), true)
	wantRoom(t, "what is in use", l.Borrow().Await(t.Context(), 201*mib), false)
	runtime.KeepAlive(shared)
	l.ties.inVain = time.Time{}
	wantRoom(t, "all of it", l.Keep("a").Set(600*mib), true)
}
