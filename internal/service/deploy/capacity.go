package deploy

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"sync"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/language/check"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/internal/model/packed"
	"github.com/reeve/reeve/internal/service/diff"
	"github.com/reeve/reeve/internal/system/memory"
	"github.com/reeve/reeve/state"
)

// This file shares the controller's processors and memory among its callers.

// withWorkSlot runs work that needs a core and much memory, and that waits for no agent.
// Each environment gets one slot at a time, however many calls it makes.
func withWorkSlot[T any](ctx context.Context, s *Service, env state.EnvironmentID, work func() (T, error)) (none T, err error) {
	waited := s.waits.begin(env, fmt.Sprintf("its turn, since the controller is busy with other checks (one for each environment, and %s in all)", limit.Checks))
	done, err := s.work.Take(ctx, env, 1, limit.Checks.Int())
	waited()
	if err != nil {
		return none, err
	}
	defer done()
	return work()
}

// takePlanTurn waits until an environment has fewer plans or checks under way than the limit.
func (s *Service) takePlanTurn(ctx context.Context, turns *limit.Turns[state.EnvironmentID], env state.EnvironmentID) (done func(), _ error) {
	defer s.waits.begin(env, fmt.Sprintf("other plans of this environment to end (%s)", limit.Plans))()
	return turns.Take(ctx, env, limit.Plans.Int(), math.MaxInt)
}

// evaluateDraft checks a loaded configuration. That ends when the caller leaves, or when it runs short of memory.
func (s *Service) evaluateDraft(ctx context.Context, env state.EnvironmentID, cfg *config.Config, inputs eval.Inputs) (check.Report, error) {
	return withWorkSlot(ctx, s, env, func() (check.Report, error) {
		account := memory.Process().Borrow()
		defer account.Close()
		inputs.Permit = func(bytes int64) error { return cmp.Or(ctx.Err(), account.Need(bytes)) }
		report, err := s.checker.Check(env, cfg, inputs)
		return report, cmp.Or(ctx.Err(), err)
	})
}

// checkRoom refuses a release that would make its environment grow beyond what this controller can hold and take
// checkpoints of. The estimate errs on the high side, so one that is about today's size need only fit. One that
// is smaller is always taken, so that there is a way out.
func checkRoom(env state.EnvironmentID, report check.Report) error {
	needed, today := report.Footprint.Bytes()+report.Values, memory.Process().SizeOf(env.AccountName())
	if needed <= today {
		return nil
	} else if needed > today+today/4 {
		needed += report.Footprint.ExportBytes()
	}
	return errors.Annotate(memory.Process().CheckGrowth(env.AccountName(), needed), "the controller has no room for this release")
}

// checkRoomForRows is checkRoom for rows that an import or a restore would add.
func checkRoomForRows(env state.EnvironmentID, rows []model.Resource) error {
	var added model.Footprint
	for i := range rows {
		added.Add(rows[i].Weight())
	}
	needed := memory.Process().SizeOf(env.AccountName()) + added.Bytes() + added.ExportBytes()
	return errors.Annotate(memory.Process().CheckGrowth(env.AccountName(), needed), "the controller has no room for these resources")
}

// awaitMemory waits until there is room for some passing work. After an error, the account is empty.
func (s *Service) awaitMemory(ctx context.Context, env state.EnvironmentID, bytes int64) (*memory.Account, error) {
	defer s.waits.begin(env, "memory, which other plans, checks or checkpoints have in use")()
	account := memory.Process().Borrow()
	return account, account.Await(ctx, bytes)
}

// withRoom is memory.Retry for a caller, who is told of each wait. What cannot fit is refused as "no room to" do something.
func withRoom[T any](ctx context.Context, s *Service, env state.EnvironmentID, do string, work func() (T, error)) (T, error) {
	result, err := memory.Retry(func(need int64) error {
		account, err := s.awaitMemory(ctx, env, need)
		account.Close()
		return err
	}, work)
	if errors.HasType[*memory.Shortage](err) {
		err = errors.Annotate(err, "the controller has no room to "+do)
	}
	return result, err
}

// awaitPlanMemory waits until there is room for a plan. The context that it returns is charged for the plan until end.
func (s *Service) awaitPlanMemory(ctx context.Context, env state.EnvironmentID, report check.Report) (_ context.Context, end func(), _ error) {
	account, err := s.awaitMemory(ctx, env, report.Footprint.Bytes()+report.Values)
	return memory.WithAccount(ctx, account), account.Close, errors.Annotate(err, "the controller has no room for this plan")
}

// shownCopies is how many times over a plan's values are in memory as its diff, its ticket and the answer.
const shownCopies = 6

// chargeForShowing fails unless there is room to show a plan and to send it.
func chargeForShowing(ctx context.Context, plan model.Plan) error {
	account, end := memory.AccountOf(ctx)
	defer end()
	var own, spelled, largest int64
	var texts packed.Tally
	for _, change := range plan.Changes {
		weight := change.Before.Weight().Plus(change.After.Weight())
		own, spelled, largest = own+weight.Own, spelled+packed.Size(weight.Texts), max(largest, weight.Whole())
		texts.Add(weight.Texts)
	}
	for _, pin := range plan.Approval.Pins {
		own += pin.State.Weight().Whole()
	}
	for _, output := range plan.Outputs {
		own += output.Before.Weight().Plus(output.After.Weight()).Whole()
	}
	return account.Need(shownCopies * max(largest, own+texts.Bytes()+min(spelled, diff.MaxShownTexts)))
}

// waits knows what the calls of each environment wait for. The zero waits is ready, and safe for concurrent use.
type waits struct {
	mu      sync.Mutex
	reasons map[*string]state.EnvironmentID
}

// begin notes a wait, which lasts until the function that it returns is called.
func (w *waits) begin(env state.EnvironmentID, reason string) (end func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.reasons == nil {
		w.reasons = map[*string]state.EnvironmentID{}
	}
	w.reasons[&reason] = env
	return func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.reasons, &reason)
	}
}

// of returns what one of an environment's calls waits for, or "".
func (w *waits) of(env state.EnvironmentID) string {
	w.mu.Lock()
	defer w.mu.Unlock()
	for reason, waiting := range w.reasons {
		if waiting == env {
			return *reason
		}
	}
	return ""
}
