package connection

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/liveness"
)

func TestLease(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := NewState()
		want := func(held bool, when string) {
			t.Helper()
			if err := s.CheckLease(); (err == nil) != held {
				t.Errorf("%s: got %v", when, err)
			}
		}
		want(false, "before any link")
		s.noteMessage(time.Now(), &model.Role{Primary: true})
		time.Sleep(liveness.AgentLease - 1)
		s.noteMessage(time.Now(), nil)
		s.unlink()
		time.Sleep(liveness.AgentLease - 1)
		want(true, "within the lease, though the link is lost")
		time.Sleep(time.Nanosecond)
		want(false, "at its end")
		s.noteMessage(time.Now(), nil)
		want(false, "on a new link that has given no role")
		s.noteMessage(time.Now(), &model.Role{Primary: true})
		want(true, "as the primary again")
		s.noteMessage(time.Now(), &model.Role{})
		want(false, "once deposed")
		s.noteMessage(time.Now(), &model.Role{Primary: true, Lease: liveness.ShortestLease})
		time.Sleep(liveness.ShortestLease - 1)
		want(true, "within a shorter lease")
		time.Sleep(time.Nanosecond)
		want(false, "at the end of that")
	})
}
