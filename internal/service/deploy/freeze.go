package deploy

import (
	"cmp"
	"context"
	"time"

	"github.com/reeve/reeve/internal/freeze"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
)

// Freeze is a freeze as it stands.
type Freeze struct {
	freeze.Freeze
	// Window is the one that is open if Holds is set, and otherwise the next.
	Window freeze.Window
	Holds  bool
}

func freezeAt(f freeze.Freeze, now time.Time) (Freeze, error) {
	window, err := f.Window(now)
	return Freeze{f, window, window.IsOpen(now)}, err
}

// CreateFreeze adds a freeze, which starts now unless it says otherwise. With no schedule, its Length is
// another way to give its end. Any operator may stop changes, but only an admin lifts a freeze.
func (s *Service) CreateFreeze(ctx context.Context, caller access.Caller, environment string, f freeze.Freeze) (Freeze, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Operator)
	if err := cmp.Or(err, checkMessage("a freeze's reason", f.Reason)); err != nil {
		return Freeze{}, err
	}
	_, now, err := s.db.Freezes(ctx, env.ID)
	if err != nil {
		return Freeze{}, err
	}
	f.Author, f.Starts = caller.Name(), cmp.Or(f.Starts, now)
	if f.Schedule == "" && f.Ends.IsZero() && f.Length != 0 {
		f.Ends, f.Length = f.Starts.Add(f.Length), 0
	}
	if err := f.Check(now); err != nil {
		return Freeze{}, err
	}
	if f.ID, err = s.db.AddFreeze(ctx, env.ID, f); err != nil {
		return Freeze{}, err
	}
	return freezeAt(f, now)
}

// ListFreezes lists the freezes that hold now or will later, oldest first.
func (s *Service) ListFreezes(ctx context.Context, caller access.Caller, environment string) (listed []Freeze, _ error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return nil, err
	}
	freezes, now, err := s.db.Freezes(ctx, env.ID)
	for _, stored := range freezes {
		f, err := freezeAt(stored, now)
		if err != nil {
			return nil, err
		}
		if !f.Window.From.IsZero() {
			listed = append(listed, f)
		}
	}
	return listed, err
}

// LiftFreeze removes a freeze. With once, it only skips the present or next window of its schedule.
func (s *Service) LiftFreeze(ctx context.Context, caller access.Caller, environment string, id int64, once bool) error {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Admin)
	if err != nil {
		return err
	}
	if once {
		return s.db.SkipFreezeWindow(ctx, env.ID, id)
	}
	return s.db.RemoveFreeze(ctx, env.ID, id)
}
