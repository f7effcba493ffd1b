package cli

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/juju/errors"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/folder"
	"github.com/reeve/reeve/internal/cli/follow"
	"github.com/reeve/reeve/internal/cli/session"
	"github.com/reeve/reeve/internal/model"
)

// releaseRequest returns the request by which dev releases a folder. Dev asks nobody, so it may destroy
// only what earlier releases of the same folder declared. If the environment holds anything else, the
// release is planned first and refused if it destroys something. The plan's ticket then keeps it from
// doing more than was planned.
func (d *devSession) releaseRequest(ctx context.Context, f *folder.Folder) (*adminv1.CreateReleaseRequest, error) {
	dir, err := filepath.Abs(d.dir)
	if err != nil {
		return nil, errors.Trace(err)
	}
	request := &adminv1.CreateReleaseRequest{Environment: d.Environment, Message: "reeve dev " + session.ShellWord(dir)}
	origin, err := d.foreignContents(ctx, request.GetMessage())
	if err != nil || origin == "" {
		request.Configuration = f.Configuration
		return request, err
	}
	planned, err := follow.Plan(ctx, d.Session, &adminv1.PlanReleaseRequest{Environment: d.Environment, Configuration: f.Configuration})
	if err != nil {
		return nil, err
	}
	var destroyed []string
	for _, change := range planned.GetPlan().GetChanges() {
		if model.Intent(change.GetIntent()) == model.IntentDestroy {
			destroyed = append(destroyed, change.GetAddress())
		}
	}
	if len(destroyed) == 0 {
		request.Ticket = planned.GetTicket()
		return request, planError(planned.GetPlan())
	}
	what := destroyed[0]
	if len(destroyed) > 1 {
		what += fmt.Sprintf(" and %d more", len(destroyed)-1)
	}
	return nil, errors.Errorf("%s was not applied: it would destroy %s, and the environment %q holds %s.\n"+
		"To see that plan and confirm it, run `%s`. To keep both, give dev another environment with -e.",
		d.dir, what, d.Environment, origin, d.Suggest("apply", d.dir))
}

// foreignContents describes what the environment holds that did not come from a release with this message:
// an imported state or another release. It returns "" if there is nothing.
func (d *devSession) foreignContents(ctx context.Context, message string) (string, error) {
	pending := &adminv1.ListResourcesRequest{Environment: d.Environment, Statuses: []string{string(model.Pending)}}
	for resource, err := range d.Client.Resources(ctx, pending) {
		if err != nil {
			return "", err
		}
		if !resource.GetDeclared() && resource.GetRelease() == 0 {
			return "an imported state", nil
		}
	}
	newest, err := d.newestRelease(ctx)
	if newest == nil || newest.GetMessage() == message {
		return "", err
	}
	return fmt.Sprintf("release %d, which dev did not make from this folder", newest.GetNumber()), nil
}
