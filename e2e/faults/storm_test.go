//go:build linux

package faults

import (
	"fmt"
	"log"
	"math/rand/v2"
	"regexp"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/reeve/reeve/e2e/internal/history"
	"github.com/reeve/reeve/internal/system/liveness"
)

// heal ends a fault.
type heal func() error

// kind is a kind of fault.
type kind struct {
	name   string
	weight int
	// One in lasting outlasts the leases. With 0, none does.
	lasting int
	// inject returns nil if the target cannot have this fault now.
	inject func(target) heal
}

// target is what a fault may choose from.
type target struct {
	*cluster
	environment *environment
	controller  *controller
	agent       *agent // of the environment
	object      string // a name in the environment
	jump        time.Duration
}

// storm injects faults, without waiting for those before to heal.
type storm struct {
	*cluster
	dice     *rand.Rand
	deck     []kind // each as often as its weight says
	undrawn  []kind
	injected map[string]int
}

func newStorm(c *cluster) (*storm, error) {
	only, err := regexp.Compile(c.Only)
	if err != nil {
		return nil, err
	}
	s := &storm{cluster: c, dice: c.dice(0), injected: map[string]int{}}
	for _, k := range kinds {
		if c.Brief {
			k.weight, k.lasting = 1, 0
		}
		if only.MatchString(k.name) {
			s.deck = append(s.deck, slices.Repeat([]kind{k}, k.weight)...)
		}
	}
	if len(s.deck) == 0 {
		return nil, fmt.Errorf("no kind of fault matches %q", c.Only)
	}
	return s, nil
}

// draw deals from a shuffled deck, so that even a short run has every kind.
func (s *storm) draw() kind {
	if len(s.undrawn) == 0 {
		s.undrawn = slices.Clone(s.deck)
		s.dice.Shuffle(len(s.undrawn), func(i, j int) { s.undrawn[i], s.undrawn[j] = s.undrawn[j], s.undrawn[i] })
	}
	k := s.undrawn[0]
	s.undrawn = s.undrawn[1:]
	return k
}

// rage injects a number of faults, and returns when all have healed. They come in gusts,
// each at one target, and the lulls let enough work start for the next gust to hit.
func (s *storm) rage(count int) error {
	var healers errgroup.Group
	for count > 0 {
		// How many targets are tried depends on timing, which must not shift the later draws.
		dice := rand.New(rand.NewPCG(s.dice.Uint64(), 0))
		time.Sleep(between(s.dice, 0, time.Second))
		t := s.aim(dice)
		for range 1 + s.dice.IntN(4) {
			k, lasts := s.draw(), between(s.dice, 100*time.Millisecond, time.Second)
			if k.lasting > 0 && s.dice.IntN(k.lasting) == 0 {
				lasts += liveness.AgentLease + time.Second
			}
			for try, t := 0, t; try < 5 && count > 0; try, t = try+1, s.anyTarget(dice, pick(dice, s.environments)) {
				if s.inject(k, t, lasts, &healers) {
					count--
					break
				}
			}
			time.Sleep(between(s.dice, 0, 60*time.Millisecond))
		}
	}
	return healers.Wait()
}

func (s *storm) inject(k kind, t target, lasts time.Duration, healers *errgroup.Group) bool {
	undo := k.inject(t)
	if undo == nil {
		return false
	}
	s.injected[k.name]++
	what := fmt.Sprintf("%s (%s, %s, %s, %s)", k.name, t.controller.name, t.agent.name, t.object, t.jump)
	log.Printf("fault, for %s: %s", lasts.Round(time.Millisecond), what)
	healers.Go(func() error {
		time.Sleep(lasts)
		defer log.Printf("healed: %s", what)
		return undo()
	})
	return true
}

func (s *storm) anyTarget(dice *rand.Rand, e *environment) target {
	return target{
		cluster: s.cluster, environment: e, controller: pick(dice, s.controllers), agent: pick(dice, e.agents), object: pick(dice, objectNames),
		jump: pick(dice, []time.Duration{time.Minute, time.Hour, 24 * time.Hour}) * pick(dice, []time.Duration{-1, 1}),
	}
}

// aim waits briefly for a provider to change something, and then mostly goes for the agent
// and the controller that have yet to record that. Failing that, any will do.
func (s *storm) aim(dice *rand.Rand) target {
	e, worker := pick(dice, s.environments), 0
	if changed, pid := s.awaitChange(2 * time.Second); changed != nil {
		e, worker = changed, parentOf(pid)
	}
	t := s.anyTarget(dice, e)
	for _, c := range s.controllers {
		if c.id == e.lastSight().env.Owner && dice.IntN(4) > 0 {
			t.controller = c
		}
	}
	for _, a := range e.agents {
		if running := a.current(); running != nil && running.Pid == worker && dice.IntN(4) > 0 {
			t.agent = a
		}
	}
	return t
}

// awaitChange returns the next environment in which something changes, and the provider that did it.
func (s *storm) awaitChange(timeout time.Duration) (*environment, int) {
	var before []history.Moment
	for _, e := range s.environments {
		before = append(before, e.now())
	}
	for deadline := time.Now().Add(timeout); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		for i, e := range s.environments {
			if e.now() > before[i] {
				if effect, err := e.ledger.EffectAt(before[i]); err == nil {
					return e, effect.PID
				}
			}
		}
	}
	return nil, 0
}
