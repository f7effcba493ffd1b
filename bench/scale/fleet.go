package main

import (
	"context"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/juju/errors"
	"golang.org/x/sync/errgroup"

	"github.com/reeve/reeve/facade"
	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model"
)

// joiners is how many agents join at a time. Joining is not what is measured.
const joiners = 32

// fleet is the simulated agents of a site, and the count of what they did.
type fleet struct {
	ctx      context.Context // ends with the first fault that an agent sees
	fail     context.CancelCauseFunc
	running  sync.WaitGroup
	size     int64
	starting sync.Mutex // see awaitProcessor

	primaries atomic.Int64 // agents that are connected, and were told that they are primary
	watches   atomic.Int64 // resources that those check for drift
	links     atomic.Int64 // that were ever opened

	mu                 sync.Mutex
	disk               map[file]string
	applied, committed int
	firstTask, lastAck time.Time
	lastWrite          time.Time
}

func newFleet(ctx context.Context) *fleet {
	f := &fleet{disk: map[file]string{}}
	f.ctx, f.fail = context.WithCancelCause(ctx)
	return f
}

func (f *fleet) cancel() { f.fail(nil) }

// awaitProcessor lets what else can run go before a new attempt to connect. A real agent has a
// processor of its own. These share a few, and if all began their key exchanges in the same
// instant, each would time out waiting for the others. Any number may wait for the controller.
func (f *fleet) awaitProcessor() {
	f.starting.Lock()
	defer f.starting.Unlock()
	runtime.Gosched()
}

// add has so many more agents join an environment, each for a credential of its own.
func (f *fleet) add(api *client.Client, environment string, agents int, dir string) error {
	join, err := api.CreateJoinToken(f.ctx, &adminv1.CreateJoinTokenRequest{Environment: environment, Name: "host-*"})
	if err != nil {
		return err
	}
	return f.addWith(join.GetToken(), environment, agentNames(agents), dir)
}

// addWith is add with a given join token and given names.
func (f *fleet) addWith(token, environment string, names []string, dir string) error {
	var group errgroup.Group
	group.SetLimit(joiners)
	for _, name := range names {
		group.Go(func() error {
			data, err := os.MkdirTemp(dir, "agent")
			if err != nil {
				return errors.Trace(err)
			}
			dialer, err := facade.NewDialer(facade.DialerConfig{Token: token, Name: name, DataDir: data})
			if err != nil {
				return err
			}
			a := newAgent(f, environment, dialer)
			f.running.Go(a.run)
			select {
			case <-a.joined:
			case <-f.ctx.Done():
			}
			return context.Cause(f.ctx)
		})
	}
	f.size += int64(len(names))
	return group.Wait()
}

func (f *fleet) write(at file, content string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.applied++; f.firstTask.IsZero() {
		f.firstTask = time.Now()
	}
	f.disk[at], f.lastWrite = content, time.Now()
}

func (f *fleet) acknowledged(acks []model.Ack) {
	for _, ack := range acks {
		if ack.Refusal != "" {
			f.fail(errors.Errorf("a result was refused: %s", ack.Refusal))
		}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.committed, f.lastAck = f.committed+len(acks), time.Now()
}

// awaitAcks returns the time from the first task to the last acknowledgement, once none is due.
func (f *fleet) awaitAcks() (span time.Duration, err error) {
	err = await(f.ctx, func() (bool, error) {
		f.mu.Lock()
		defer f.mu.Unlock()
		span = f.lastAck.Sub(f.firstTask)
		return f.committed >= f.applied, nil
	})
	return span, err
}

func (f *fleet) verify(want map[file]string, actions int) error {
	if _, err := f.awaitAcks(); err != nil {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.applied != actions || len(f.disk) != len(want) {
		return errors.Errorf("the agents did %d actions and hold %d files, not %d and %d", f.applied, len(f.disk), actions, len(want))
	}
	for at, content := range want {
		if got := f.disk[at]; got != content {
			return errors.Errorf("%s on %s holds %q, not %q", at.path, at.agent, got, content)
		}
	}
	return nil
}
