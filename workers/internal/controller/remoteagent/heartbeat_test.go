package remoteagent

import (
	"fmt"
	"testing"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/liveness"
)

func TestStuckPeersHoldUpNoOthersHeartbeat(t *testing.T) {
	run(t, func(r rig) {
		var healthy []*peer
		for i := range 10 * groups {
			name := fmt.Sprint("host-", i)
			defer r.start(name)()
			if p := r.dialAs(name, "a"); i/groups%2 == 0 {
				healthy = append(healthy, p)
			} else {
				p.slow(time.Hour, false)
			}
		}
		time.Sleep(time.Minute)
		for _, p := range healthy {
			r.wantEnded(p, nil)
			if gap := p.longestGap(); gap < liveness.Heartbeat || gap > liveness.Heartbeat+longestDelay {
				r.Errorf("a healthy peer was sent nothing for %v", gap)
			}
		}
	})
}

func TestASilentPeerIsGivenUpJustAsItsLeaseEnds(t *testing.T) {
	for spoke := time.Duration(0); spoke < liveness.Heartbeat; spoke += 350 * time.Millisecond {
		run(t, func(r rig) {
			a := r.dial("a")
			a.slow(0, true)
			time.Sleep(spoke)
			a.said <- model.AgentMessage{}
			time.Sleep(liveness.AgentLease - time.Millisecond)
			a.said <- model.AgentMessage{}
			time.Sleep(liveness.AgentLease - time.Millisecond)
			r.wantEnded(a, nil)
			time.Sleep(time.Millisecond)
			r.wantEnded(a, errSilent)
		})
	}
}
