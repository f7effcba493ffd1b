package remoteagent

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule"
	"github.com/reeve/reeve/internal/system/liveness"
)

func TestAShorterLeaseHoldsOnlyForAnAgentThatObeysIt(t *testing.T) {
	const setting = 4 * time.Second
	for capabilities, lease := range map[model.Capabilities]time.Duration{model.CanShortenLease: setting, 0: liveness.AgentLease} {
		runWithLease(t, setting, func(r rig) {
			r.dispatcher.Reset(nil)
			primary := r.greet("web", model.Hello{Journal: "a", Capabilities: capabilities})
			standby := r.dial("b")
			r.want(standby, "superseded")
			r.dispatcher.Publish(schedule.Output{Opened: assigned("1")}, nil)
			primary.slow(0, true)

			time.Sleep(lease - time.Millisecond)
			r.wantEnded(primary, nil)
			r.want(standby)
			if gap := primary.longestGap(); gap > 3*setting/10 {
				r.Errorf("it was sent nothing for %v", gap)
			}
			time.Sleep(time.Millisecond)
			synctest.Wait()
			r.wantEnded(primary, errSilent)
			r.want(standby, "primary")
		})
	}
}
