package deploy

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/checkpoint"
	"github.com/reeve/reeve/internal/format/tfstate"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/system/memory"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/checkpointdb"
)

// DownloadCheckpoint writes what is left of a checkpoint as an archive, secrets included.
// A refusal comes before anything is written.
func (s *Service) DownloadCheckpoint(ctx context.Context, caller access.Caller, reference string, to io.Writer) error {
	c, err := s.manageCheckpoint(ctx, caller, reference)
	if err != nil {
		return err
	}
	ctx, end := memory.Scope(ctx)
	defer end()
	opened, err := checkpointdb.Open(ctx, s.db, c, func(string) bool { return true })
	if err != nil {
		return err
	}
	return opened.WriteArchive(to)
}

// Restored describes an environment that was built from an archive.
type Restored struct {
	Environment state.Environment
	From        checkpoint.Origin
	Agents      []string // those that its resources need
	Warnings    []string
}

// RestoreCheckpoint builds a halted environment from an archive, whole or not at all.
// Without a name it gets the one that it had.
func (s *Service) RestoreCheckpoint(ctx context.Context, caller access.Caller, name string, archive io.Reader) (Restored, error) {
	if err := caller.Require(auth.Admin); err != nil {
		return Restored{}, err
	}
	// Restores run one at a time, since each holds all but its large files in memory.
	done, err := s.restores.Take(ctx, 0, 1, 1)
	if err != nil {
		return Restored{}, err
	}
	defer done()
	var spool checkpoint.Spool
	defer spool.Close()
	account := memory.Process().Borrow()
	defer account.Close()
	c, from, err := s.readArchive(ctx, archive, account, spool.Keep)
	if err != nil {
		return Restored{}, errors.Annotate(err, "nothing was restored")
	}
	env, err := checkpointdb.RestoreEnvironment(ctx, s.db, cmp.Or(name, c.Environment), from, time.Now())
	if err != nil {
		return Restored{}, err
	}
	caller.NoteEnvironment(env.ID)
	restored := Restored{Environment: env.WithDefaults(), From: c.Origin}
	var running []model.Address
	for _, r := range from.Resources {
		if r.Agent != "" {
			restored.Agents = append(restored.Agents, r.Agent)
		}
		if r.Running != nil && !r.Running.Task.Kind.IsReadOnly() {
			running = append(running, r.Address)
		}
	}
	restored.Agents = slices.Compact(slices.Sorted(slices.Values(restored.Agents)))
	if len(running) > 0 {
		restored.Warnings = append(restored.Warnings,
			"these actions were running when the checkpoint was taken, and count as cut off: "+tfstate.Enumerate(running))
	}
	for _, offer := range from.Offers {
		restored.Warnings = append(restored.Warnings, fmt.Sprintf(
			"the offer %s.%s has no consumers here; let them join again before you approve any destroy", env.Name, offer.Name))
	}
	return restored, nil
}

// readArchive reads an archive that can be restored here, and charges an empty account for that.
func (s *Service) readArchive(ctx context.Context, archive io.Reader, account *memory.Account, keep checkpoint.Keep) (*checkpoint.Checkpoint, checkpoint.Environment, error) {
	const noRoom = "the controller has no room for this archive"
	c, err := checkpoint.ReadArchive(archive, func(l checkpoint.Listing) error { return errors.Annotate(account.Await(ctx, l.MemoryToOpen()), noRoom) }, keep)
	if err == nil {
		err = errors.Annotate(account.Need(c.MemoryToOpen()+c.MemoryToRestore()), noRoom)
	}
	if err != nil {
		return nil, checkpoint.Environment{}, err
	}
	env, err := c.Restorable()
	if err == nil {
		// A release that cannot be loaded would keep the scheduler from ever starting. The shared loader
		// must not remember this bundle, whose large files last only as long as the call.
		_, err = config.NewLoader().Load(env.Bundle())
	}
	return c, env, cmp.Or(err, checkRoomForRows(0, env.Resources))
}

// MayRestore reports whether RestoreCheckpoint would look at this caller's archive.
func MayRestore(c access.Caller) bool { return c.Require(auth.Admin) == nil }
