package schedule

import (
	"maps"
	"slices"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/graph"
	"github.com/reeve/reeve/internal/schedule/rows"
)

// This file keeps the providers' configurations fresh. A data source or a remote object that a
// configuration is worked out from is an input of the provider. It often gives a token that expires, so it is
// read again before an agent starts a process with it.

const (
	// freshAtRest is how old an input's value may be when its provider begins to work.
	freshAtRest = 5 * time.Second
	// freshAtWork is how old it may be while the provider is busy. It is a little less than
	// the age at which an agent replaces a provider's process.
	freshAtWork = 9 * time.Minute
)

// provider is the last known configuration of a provider.
type provider struct {
	model.StoredProvider
	digest model.Digest
}

// providerOf returns today's configuration of an object's provider, or else the last that was known.
func (s *Scheduler) providerOf(p model.Placement) model.Provider {
	provider := s.providers[p.Provider].Provider
	provider.Name, provider.Source = p.Provider, p.Source
	return provider
}

func (s *Scheduler) setProvider(next model.StoredProvider) {
	last, digest := s.providers[next.Name], next.Digest()
	if last.digest == digest && last.LastRelease == next.LastRelease && last.Ephemeral == next.Ephemeral && slices.Equal(last.Needs, next.Needs) {
		return
	}
	s.providers[next.Name] = provider{next, digest}
	s.out.Commit.Providers = append(
		slices.DeleteFunc(s.out.Commit.Providers, func(p model.StoredProvider) bool { return p.Name == next.Name }), next)
	// A destroy that failed for want of the right credentials is due again.
	s.wakeAll(&s.undeclared)
}

// noteDroppedProviders records the last release of each provider that a new one lacks.
func (s *Scheduler) noteDroppedProviders() {
	for _, name := range slices.Sorted(maps.Keys(s.providers)) {
		p := s.providers[name].StoredProvider
		if s.evaluator.Configures(name) {
			p.LastRelease = 0
		} else if p.LastRelease == 0 && (len(p.Needs) > 0 || p.Ephemeral) {
			p.LastRelease = s.release.Number - 1
		}
		s.setProvider(p)
	}
}

// FormerReleases returns the numbers of the earlier releases that are still needed: each has a
// provider that the current one lacks, and whose inputs are still there, or whose objects need its
// ephemeral values. Call it after SetRelease, and answer with SetFormerReleases.
func (s *Scheduler) FormerReleases() (numbers []int) {
	for name, p := range s.providers {
		if p.LastRelease > 0 && (len(s.inputsOf(name)) > 0 || p.Ephemeral && s.hasObjectsOf(name)) {
			numbers = append(numbers, p.LastRelease)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

func (s *Scheduler) hasObjectsOf(name model.ProviderName) bool {
	for _, n := range s.nodes {
		if slices.ContainsFunc(rows.Placements(&n.row), func(p model.Placement) bool { return p.Provider == name }) {
			return true
		}
	}
	return false
}

// SetFormerReleases gives the scheduler those releases, oldest first.
func (s *Scheduler) SetFormerReleases(releases []eval.PastRelease) { s.former = releases }

// renewFormerProviders evaluates the providers of former releases again, if an input was read.
func (s *Scheduler) renewFormerProviders() {
	if !s.inputWasRead {
		return
	}
	s.inputWasRead = false
	for _, former := range s.former {
		for _, name := range slices.Sorted(maps.Keys(s.providers)) {
			last := s.providers[name]
			if last.LastRelease != former.Inputs.Release.Number {
				continue
			}
			if next, known := former.Provider(name, s.known); known {
				last.Provider = next
				s.setProvider(last.StoredProvider)
			}
		}
	}
}

// formerArguments returns the arguments of an input that only a former release declares: whole, and as a row may keep them.
func (s *Scheduler) formerArguments(n *node) (whole, storable model.Value, _ error) {
	for _, former := range slices.Backward(s.former) {
		if instance := former.Instance(n.row.Address, s.known); instance != nil && instance.Known {
			return instance.Config, former.Inputs.Storable(instance), nil
		}
	}
	return model.Value{}, model.Value{}, errors.New("its arguments cannot be worked out from the release that declared it")
}

// inputsOf returns the inputs of a provider, and the data sources that they need in turn.
func (s *Scheduler) inputsOf(name model.ProviderName) (found []*node) {
	needs := slices.Clone(s.providers[name].Needs)
	for i := 0; i < len(needs); i++ {
		h := s.graph.Hub(graph.Key{Address: needs[i]})
		if h == nil || slices.Contains(needs[:i], needs[i]) {
			continue
		}
		for _, n := range h.At(graph.Member).Sorted() {
			if current := n.row.Current; current != nil && !n.row.Address.IsCall() && (n.isData() || rows.IsRemote(current.Source)) {
				found = append(found, n)
				for _, edge := range current.Dependencies {
					if edge.On.IsData() && n.isData() {
						needs = append(needs, edge.On)
					}
				}
			}
		}
	}
	return found
}

// awaitsInputs reports whether an input of a provider is being read. One that fails or cannot be
// read holds nothing up: the last configuration is tried, and the outcome tells the truth.
func (s *Scheduler) awaitsInputs(name model.ProviderName) bool {
	return slices.ContainsFunc(s.inputsOf(name), func(n *node) bool {
		renewing := n.row.Renew || n.row.Running != nil && n.row.Running.Renews
		return n.active && (n.isData() || renewing)
	})
}

// renewInputs has the inputs of a provider read again that were last read before a given time,
// and reports whether there were any.
func (s *Scheduler) renewInputs(name model.ProviderName, before time.Time) (renewed bool) {
	for _, n := range s.inputsOf(name) {
		read := later(n.row.ReadAt, n.renewalEnded)
		if n.isData() {
			read = later(read, n.checked) // a check of an object would not notice a new token
		}
		if read.Before(before) && s.canRenew(n) {
			s.edit(n).Renew, renewed = true, true
		}
	}
	s.settle()
	return renewed
}

// canRenew reports whether an input can be read now, and nothing else is about to read it.
func (s *Scheduler) canRenew(n *node) bool {
	row := &n.row
	switch reach, _ := s.reachOf(n, row.Current.Agent); {
	case reach != reachable || row.Renew || row.Running != nil || s.isDormant(n):
		return false
	case n.want == nil:
		return len(s.former) > 0
	case n.want.Data:
		return n.hasTodaysInputs()
	}
	return n.finished
}

// renewInputsFor is renewInputs for the action that a node is about to start. It asks at most
// once for each action, so that inputs which are slow to read cannot put it off for ever. It reports
// whether the action must wait.
func (s *Scheduler) renewInputsFor(n *node, q *queue) bool {
	p := s.providers[q.key.provider]
	if len(p.Needs) == 0 || n.inputsRenewed || s.dryRun != nil {
		return false
	}
	age := freshAtRest
	if failure := n.lastFailure(); failure != nil && failure.Provider == p.digest {
		age = rows.FirstBackoff / 2 // these credentials may be why it failed
	} else if q.taken > 0 {
		age = freshAtWork
	}
	before := s.now.Add(-age)
	if p.LastRelease > 0 {
		before = later(before, s.release.Created) // each release reads its own data sources, but these are not its own
	}
	n.inputsRenewed = s.renewInputs(p.Name, before)
	return n.inputsRenewed
}

// lastFailure returns why the last try at a node's next step failed, or nil.
func (n *node) lastFailure() *model.Failure {
	if n.next.deposed != "" {
		return n.objectToDestroy().Failure
	}
	return rows.LastFailure(&n.row)
}
