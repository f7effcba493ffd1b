package deploy

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/juju/errors"
	"golang.org/x/sync/errgroup"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/handler/builtin"
	"github.com/reeve/reeve/internal/language/check"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

const (
	seedSize         = 32
	maxMessageBytes  = 16 << 10
	parallelRequests = 8 // for providers' schemas
)

// Draft is a release that has not been made yet. It must have files, or set Destroy, Rollback or
// Checkpoint. So a draft whose files were left out by mistake is refused, and destroys nothing.
type Draft struct {
	Manifest  model.Manifest // its contents must have been uploaded
	Variables map[string]model.Value
	Destroy   bool
	Rollback  int // the release whose files and variables are released again; the draft's own variables override those
	// Checkpoint is the one whose files are released. In the environment that it was taken of,
	// its variables are used too, unless the draft's own override them.
	Checkpoint string
	Selection  Selection
	Message    string
	// Refresh has every resource read, and not only those whose inputs change.
	Refresh bool
	// PlanID is a name that the caller of PlanRelease chooses, for GetPlanProgress.
	PlanID string
	// Yield makes CreateRelease state.ErrStale while another user's release is deploying,
	// or if any release or state import comes before its commit.
	Yield bool
	// Seed is for a release that is planned again. Any other gets a random one.
	Seed []byte
}

// draftOf returns the draft that declares what a release does.
func draftOf(release model.Release) Draft {
	return Draft{Manifest: release.Manifest, Variables: release.Variables, Destroy: len(release.Manifest.Files) == 0, Message: release.Message}
}

// Findings is what checking a draft found, short of an error.
type Findings struct {
	Notes []string
	// Unchecked holds the providers whose blocks were not checked, for lack of a schema.
	Unchecked []model.ProviderSource
}

// FindMissingFiles returns those SHA-256 sums whose files must be uploaded before a
// draft can name them.
func (s *Service) FindMissingFiles(ctx context.Context, caller access.Caller, environment string, sums []string) ([]string, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Planner)
	if err != nil {
		return nil, err
	}
	if err := bundle.CheckSize(len(sums), 0); err != nil {
		return nil, err
	}
	return releasedb.MissingFiles(ctx, s.db, env.ID, sums)
}

// UploadFiles stores files by their SHA-256, and keeps the slices. Repeating it is harmless.
func (s *Service) UploadFiles(ctx context.Context, caller access.Caller, environment string, contents [][]byte) error {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Planner)
	if err != nil {
		return err
	}
	size := 0
	for _, content := range contents {
		size += len(content)
	}
	if err := bundle.CheckSize(len(contents), int64(size)); err != nil {
		return err
	}
	return releasedb.AddFiles(ctx, s.db, env.ID, contents)
}

// UploadPart goes on with the upload of a large file, as releasedb.AddPart does. Repeating it is harmless.
func (s *Service) UploadPart(ctx context.Context, caller access.Caller, environment string, part releasedb.Part) (stored int64, _ error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Planner)
	if err != nil {
		return 0, err
	}
	if err := bundle.CheckSize(1, part.Size); err != nil {
		return 0, err
	}
	return releasedb.AddPart(ctx, s.db, env.ID, part)
}

// Validate checks a draft's files, and makes no release. A variable without a value counts as unknown.
func (s *Service) Validate(ctx context.Context, caller access.Caller, environment string, draft Draft) (Findings, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Planner)
	if err != nil {
		return Findings{}, err
	}
	checked, err := s.check(ctx, env, draft, s.checkpointsFor(caller), true)
	return checked.findings, err
}

// Released identifies a committed release.
type Released struct {
	Number   int
	Cursor   string // where Follow starts
	Findings Findings
}

// CreateRelease checks a draft and commits it, without a plan and without waiting for its deploy.
// That approves whatever the release changes, except the destroys that a likely mistake would cause
// (see release_unplanned.go). A release that is refused changes nothing.
func (s *Service) CreateRelease(ctx context.Context, caller access.Caller, environment string, draft Draft) (Released, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Operator)
	if err != nil {
		return Released{}, err
	}
	var base *releasedb.Base
	if draft.Yield {
		base = new(releasedb.BaseOf(env))
		if err := s.refuseWhileOthersDeploy(ctx, caller, env); err != nil {
			return Released{}, err
		}
	}
	checked, change, err := s.checkUnconfirmed(ctx, caller, env, draft)
	if err != nil {
		return Released{}, err
	}
	release := change.Release
	release.Author, release.Approval = caller.Name(), model.Approval{All: true, Refresh: draft.Refresh, Pins: release.Approval.Pins}
	change.Base = cmp.Or(change.Base, base)
	if !checked.goesBack {
		if release.Approval.Withheld, err = s.forgottenVariables(ctx, env, checked); err != nil {
			return Released{}, err
		}
	}
	committed, err := s.commit(ctx, env, change, nil)
	released := Released{committed.Release, committed.Cursor, checked.findings}
	if change.Effects != nil {
		released.Findings.Notes = append(released.Findings.Notes, change.Effects.Warnings...)
	}
	if why := release.Approval.Withheld; why != "" {
		released.Findings.Notes = append(released.Findings.Notes, "this release approves no destroy of a durable object, since "+why)
	}
	return released, err
}

// checkUnconfirmed checks a draft whose plan nobody will see, and returns its change. It is planned only if
// a policy must judge it. The release then rests on that plan, and has its data sources' values.
func (s *Service) checkUnconfirmed(ctx context.Context, caller access.Caller, env state.Environment, draft Draft) (checkedDraft, releasedb.Change, error) {
	if policyOf(env) == "" {
		checked, err := s.check(ctx, env, draft, s.checkpointsFor(caller), false)
		return checked, releasedb.Change{Release: new(checked.inputs.Release)}, err
	}
	planned, err := s.plan(ctx, env, draft, s.checkpointsFor(caller))
	return planned.checkedDraft, planned.change, cmp.Or(err, planned.shown.err())
}

// checkedDraft is a draft that passed.
type checkedDraft struct {
	files    *bundle.Bundle
	config   *config.Config
	inputs   eval.Inputs
	findings Findings
	report   check.Report
	// goesBack says that it has the files and variables of one of the environment's earlier releases.
	goesBack bool
}

// check loads and checks a draft, chooses its providers' builds, and makes the release that it
// stands for. If lenient is set, a variable without a value counts as unknown.
func (s *Service) check(ctx context.Context, env state.Environment, draft Draft, find checkpointFinder, lenient bool) (checkedDraft, error) {
	done, err := s.takePlanTurn(ctx, &s.checks, env.ID)
	if err != nil {
		return checkedDraft{}, err
	}
	defer done()
	given, seed := draft.Variables, draft.Seed
	draft, selection, err := s.selectFrom(ctx, env, draft)
	if err != nil {
		return checkedDraft{}, err
	}
	draft, backTo, err := s.fromCheckpoint(ctx, env.ID, draft, find)
	backTo = cmp.Or(backTo, draft.Rollback)
	if err == nil {
		draft, err = s.rolledBack(ctx, env.ID, draft)
	}
	if err != nil {
		return checkedDraft{}, err
	}
	settings, err := model.ParseSettings(env.Settings)
	if err != nil {
		return checkedDraft{}, err
	}
	files, err := s.files(ctx, env.ID, draft)
	if err != nil {
		return checkedDraft{}, err
	}
	loaded, err := s.load(ctx, env.ID, files)
	if err == nil {
		err = s.checkSelection(ctx, env, loaded, selection)
	}
	if err != nil {
		return checkedDraft{}, err
	}
	builds, findings, err := s.builds(ctx, env.ID, loaded.Requirements())
	if err != nil {
		return checkedDraft{}, err
	}
	release := model.Release{
		Number:        env.LastRelease + 1,
		Manifest:      draft.Manifest,
		Variables:     draft.Variables,
		Providers:     make(map[model.ProviderSource]string, len(builds)),
		Workspace:     settings.Workspace,
		Seed:          make([]byte, seedSize),
		Created:       time.Now().UTC().Truncate(time.Microsecond), // as it will be read back
		Message:       draft.Message,
		Checkpoint:    draft.Checkpoint,
		Selection:     selection,
		SeesGenerated: true,
	}
	rand.Read(release.Seed)
	copy(release.Seed, seed)
	goesBack := backTo != 0
	if err := s.setEphemeralApart(ctx, env, loaded, &release, goesBack); err != nil {
		return checkedDraft{}, err
	}
	if goesBack {
		if release.MovedBack, err = resourcedb.MovedSince(ctx, s.db, env.ID, backTo); err != nil {
			return checkedDraft{}, err
		}
	}
	for source, build := range builds {
		release.Providers[source] = build.Build
	}
	maps.Copy(builds, builtin.Builds())
	inputs := eval.Inputs{Release: release, Builds: builds, Lenient: lenient}
	report, err := s.evaluateDraft(ctx, env.ID, loaded, inputs)
	if err == nil && !lenient {
		err = checkRoom(env.ID, report)
	}
	if err != nil {
		return checkedDraft{}, err
	}
	findings.Notes = slices.Concat(report.Notes, findings.Notes)
	passed := checkedDraft{files, loaded, inputs, findings, report, goesBack}
	if !goesBack {
		return passed, nil
	}
	notes, err := s.secretsGoingBack(ctx, env, passed, given)
	passed.findings.Notes = append(passed.findings.Notes, notes...)
	return passed, err
}

// files returns a draft's bundle, made only of what its environment was given.
func (s *Service) files(ctx context.Context, env state.EnvironmentID, draft Draft) (*bundle.Bundle, error) {
	files := draft.Manifest.Files
	switch {
	case draft.Destroy && len(files)+len(draft.Variables) > 0:
		return nil, errkind.Invalidf("a release that destroys everything has no files and no variables")
	case !draft.Destroy && len(files) == 0:
		return nil, errkind.Invalidf("the release has no files; to destroy every resource, use `reeve destroy`")
	}
	if err := cmp.Or(checkMessage("a release's message", draft.Message), bundle.CheckManifest(draft.Manifest)); err != nil {
		return nil, err
	}
	sums := listing.Map(files, func(file model.File) string { return file.SHA256 })
	missing, err := releasedb.MissingFiles(ctx, s.db, env, sums)
	if err != nil {
		return nil, err
	}
	if len(missing) > 0 {
		return nil, errkind.Invalidf("the content of %s was not uploaded", files[slices.Index(sums, missing[0])].Path)
	}
	b, err := withRoom(ctx, s, env, "hold these files", func() (*bundle.Bundle, error) { return releasedb.Bundle(ctx, s.db, draft.Manifest) })
	if err != nil {
		return nil, err
	}
	var size int64
	for _, sum := range sums {
		size += b.Size(sum)
	}
	return b, bundle.CheckSize(len(sums), size)
}

// checkMessage refuses a user's text that is too long. what names it.
func checkMessage(what, text string) error {
	if len(text) > maxMessageBytes {
		return errkind.Invalidf("%s holds at most %d bytes, not %d", what, maxMessageBytes, len(text))
	}
	return nil
}

// builds chooses a build of each provider. One that has none is no error: its
// resources wait until an agent brings it.
func (s *Service) builds(ctx context.Context, env state.EnvironmentID, requirements []model.Requirement) (map[model.ProviderSource]model.ProviderBuild, Findings, error) {
	last, err := releasedb.LatestRelease(ctx, s.db, env)
	if err != nil && !errors.Is(err, errors.NotFound) {
		return nil, Findings{}, err
	}
	found := make([]model.ProviderBuild, len(requirements))
	errs := make([]error, len(requirements))
	var group errgroup.Group
	group.SetLimit(parallelRequests)
	for i, requirement := range requirements {
		group.Go(func() error {
			if build, ok := last.Providers[requirement.Source]; ok {
				current, err := releasedb.GetBuild(ctx, s.db, env, requirement.Source, build)
				if err != nil && !errors.Is(err, errors.NotFound) {
					return err
				}
				requirement.Current = current.Version
			}
			found[i], errs[i] = s.controller.Build(ctx, env, requirement)
			if errors.Is(errs[i], errors.NotFound) {
				return nil
			}
			return errors.Annotatef(errs[i], "getting the schema of %s", requirement.Source)
		})
	}
	if err := group.Wait(); err != nil {
		return nil, Findings{}, err
	}
	builds := map[model.ProviderSource]model.ProviderBuild{}
	var findings Findings
	for i, requirement := range requirements {
		if errs[i] == nil {
			builds[requirement.Source] = found[i]
			continue
		}
		findings.Unchecked = append(findings.Unchecked, requirement.Source)
		findings.Notes = append(findings.Notes, fmt.Sprintf(
			"the resources of %s are not checked, and wait for an agent that has this provider: %v", requirement.Source, errs[i]))
	}
	return builds, findings, nil
}
