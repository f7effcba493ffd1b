// Package ephemeral keeps track of the ephemeral resources that a scheduler has open.
//
// Such a resource has no row, and nothing of it is stored. It is opened when a task that is about to start
// needs its value, by a task of a dry run. All are closed together, by ending that dry run, once no work is
// left that may need one. So the resources of one deploy see the same value, as in one `tofu apply`.
package ephemeral

import (
	"cmp"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
)

// Wait is the error that says that an ephemeral resource is not open yet.
type Wait struct{ For model.Address }

func (w *Wait) Error() string { return "it waits for " + string(w.For) + " to be opened" }

// Session holds the resources of one dry run.
type Session struct {
	*eval.Revealer
	resources map[eval.Opening]*resource
	opening   map[model.ActionID]*resource // their tasks are unanswered
}

// resource is one that is being opened, is open, or has just failed to be.
type resource struct {
	id      eval.Opening
	address model.Address
	agent   string
	opened  time.Time // zero until it is open
	err     error
	// applied says that its value has gone into a change. Other resources must then get the same one.
	applied bool
}

// NewSession returns a session in which nothing is open.
func NewSession(revealer *eval.Revealer) *Session {
	return &Session{Revealer: revealer, resources: map[eval.Opening]*resource{}, opening: map[model.ActionID]*resource{}}
}

// Await returns nil if all of the given resources are open, and otherwise why not. It calls open for each
// that nothing has asked for yet, which sends a task and returns its id.
func (s *Session) Await(instances []*eval.Instance, open func(*eval.Instance) (model.ActionID, error)) (err error) {
	var wait error
	for _, i := range instances {
		why := s.await(i, open)
		if errors.HasType[*Wait](why) {
			wait = cmp.Or(wait, why)
		} else if why != nil && err == nil {
			err = errors.Annotatef(why, "opening %s", i.Address)
		}
	}
	return cmp.Or(err, wait)
}

func (s *Session) await(i *eval.Instance, open func(*eval.Instance) (model.ActionID, error)) error {
	r := s.resources[i.Opening()]
	if r == nil {
		action, err := open(i)
		if err != nil {
			return err
		}
		r = &resource{id: i.Opening(), address: i.Address, agent: i.Agent}
		s.resources[r.id], s.opening[action] = r, r
	}
	if r.err == nil && r.opened.IsZero() {
		return &Wait{r.address}
	}
	return r.err
}

// Report takes the answer to a task, and reports whether that was one of the session's.
func (s *Session) Report(now time.Time, agent string, result model.Result) bool {
	r := s.opening[result.Action]
	if r == nil || r.agent != agent {
		return false
	}
	delete(s.opening, result.Action)
	switch {
	case result.Outcome == model.Withdrawn:
		delete(s.resources, r.id) // it is asked for again, once its agent is back
	case result.Outcome == model.NoHandler:
		r.err = errors.NewNotFound(nil, result.Message)
	case result.Outcome != model.Succeeded || result.State == nil || result.State.Value.IsZero():
		r.err = errors.New(cmp.Or(result.Message, "agent "+agent+" gave no value"))
	default:
		r.opened, r.err = now, s.SetOpened(r.id, result.State.Value)
	}
	return true
}

// IsOpening reports whether a task is unanswered.
func (s *Session) IsOpening() bool { return len(s.opening) > 0 }

// Applied notes that the values of some open resources go into a change.
func (s *Session) Applied(instances []*eval.Instance) {
	for _, i := range instances {
		s.resources[i.Opening()].applied = true
	}
}

// Expire has some resources opened anew when they are next needed, since a credential may have run out. It
// spares those whose value has gone into a change.
func (s *Session) Expire(matches func(agent string, opened time.Time) bool) {
	for id, r := range s.resources {
		if !r.opened.IsZero() && !r.applied && matches(r.agent, r.opened) {
			delete(s.resources, id)
			_ = s.SetOpened(id, model.Value{}) // which cannot fail
		}
	}
}

// ForgetFailures has the resources that failed to open tried again when they are next needed. It does
// nothing while another is being opened: two that fail in turn would keep each other's users waiting for ever.
func (s *Session) ForgetFailures() {
	if s.IsOpening() {
		return
	}
	for id, r := range s.resources {
		if r.err != nil {
			delete(s.resources, id)
		}
	}
}
