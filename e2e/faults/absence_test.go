//go:build linux

package faults

import (
	"context"
	"log"
	"slices"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/e2e/internal/history"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/testkit/testprovider/record"
)

// leaveAlone sends the operators away, and lets a storm go over environments that are at rest.
// Meanwhile the provider says of some objects that they are gone, as one that is denied access does.
func (c *cluster) leaveAlone(storm *storm, faults int) error {
	log.Print("the operators leave")
	absences := make([]history.Absence, len(c.environments))
	for i, e := range c.environments {
		if err := persist(c.Timeout, func(ctx context.Context) error { return e.leave(ctx, &absences[i]) }); err != nil {
			return errors.Annotate(err, e.name)
		}
	}
	if err := storm.rage(faults); err != nil {
		return err
	}
	for i, e := range c.environments {
		if err := e.comeBack(&absences[i]); err != nil {
			return errors.Annotate(err, e.name)
		}
	}
	return nil
}

func (e *environment) leave(ctx context.Context, absence *history.Absence) error {
	e.unattended.Store(true)
	if err := e.checkEvery(ctx, "1s"); err != nil {
		return err
	}
	s, err := e.look(ctx)
	if err != nil {
		return err
	}
	absence.First, absence.Hidden = s.view, []string{anchor, pick(e.dice, fixtures)}
	return e.hide(absence.Hidden, true)
}

// comeBack waits until Reeve has noticed what is hidden, shows that again, and waits for it to
// recover. The history tells if either never happened.
func (e *environment) comeBack(absence *history.Absence) error {
	await := func(done func(sight) bool) error {
		err := persist(e.cluster.Timeout, func(ctx context.Context) error {
			s, err := e.look(ctx)
			if absence.Last = s.view; err == nil && !done(s) {
				return errRestless
			}
			return err
		})
		if errors.Is(err, errRestless) {
			return nil
		}
		return err
	}
	err := await(func(s sight) bool {
		return e.now() > absence.First.To ||
			!slices.ContainsFunc(absence.Hidden, func(name string) bool { return s.view.Resources[name].Status != "held" })
	})
	if err != nil {
		return err
	}
	if err := e.hide(absence.Hidden, false); err != nil {
		return err
	}
	if err := await(sight.isAtRest); err != nil {
		return err
	}
	e.record(func(h *history.History) { h.Absences = append(h.Absences, *absence) })
	e.unattended.Store(false)
	return persist(time.Minute, func(ctx context.Context) error { return e.checkEvery(ctx, usualInterval) })
}

func (e *environment) hide(names []string, hidden bool) error {
	for _, name := range names {
		if err := e.ledger.Switch(name, record.Hide, hidden); err != nil {
			return err
		}
	}
	return nil
}

const usualInterval = "10s"

func (e *environment) checkEvery(ctx context.Context, interval string) error {
	_, err := e.api().UpdateEnvironment(ctx, &adminv1.UpdateEnvironmentRequest{Environment: e.name, Settings: map[string]string{"repair_interval": interval}})
	return err
}
