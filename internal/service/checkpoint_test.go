package service

import (
	"bytes"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/format/checkpoint"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/accounts"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/accessdb"
	"github.com/reeve/reeve/state/checkpointdb"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

// checkpointed releases a configuration with a secret to the default environment, and takes a checkpoint.
func (f *fixture) checkpointed() checkpointdb.Checkpoint {
	draft := f.draft(`
variable "password" { default = "none" }
variable "size" { default = 1 }`)
	draft.Variables = map[string]model.Value{"password": value(cty.StringVal("hunter2")), "size": value(cty.NumberIntVal(2))}
	released := must(f.Deploy.CreateRelease(f.t.Context(), f.admin, "", draft))
	f.commit(model.Commit{Progress: progress(released.Number, model.ReleaseDeployed)})
	return must(f.Deploy.CreateCheckpoint(f.t.Context(), f.admin, "", map[string]string{"k": "v"}))
}

func TestWhoMayDoWhatWithACheckpoint(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	must(f.Deploy.CreateEnvironment(ctx, f.admin, "prod"))
	c := f.checkpointed()
	must(f.Deploy.RegisterCheckpoint(ctx, f.admin, c.ID, "web"))
	must(f.Deploy.RegisterCheckpoint(ctx, f.admin, c.ID, "other"))
	inProd := accounts.GrantChange{Role: "operator", Environment: "prod"}
	stranger := f.signIn(f.user("stranger", inProd))
	promoter := f.signIn(f.user("promoter", inProd, accounts.GrantChange{Role: "viewer", Registered: "web"}))
	onlooker := f.signIn(f.user("onlooker", inProd, accounts.GrantChange{Role: "viewer", All: true}))

	for name, use := range map[string]struct {
		call               func(access.Caller, string) error
		promoter, onlooker bool
	}{
		"show": {func(c access.Caller, id string) error { return errOf(f.Deploy.GetCheckpoint(ctx, c, id)) }, true, true},
		"metrics": {func(c access.Caller, id string) error {
			return errOf(f.Deploy.ListCheckpointReleases(ctx, c, id, checkpointdb.ReleaseQuery{}, listing.Paging{}))
		}, true, true},
		"inputs": {func(c access.Caller, id string) error { return errOf(f.Deploy.GetCheckpointInputs(ctx, c, "prod", id)) }, true, false},
		"plan": {func(c access.Caller, id string) error {
			return errOf(f.Deploy.PlanRelease(ctx, c, "prod", deploy.Draft{Checkpoint: id}))
		}, true, false},
		"set": {call: func(c access.Caller, id string) error {
			return errOf(f.Deploy.UpdateCheckpoint(ctx, c, id, nil, []string{"k"}))
		}},
		"download": {call: func(c access.Caller, id string) error { return f.Deploy.DownloadCheckpoint(ctx, c, id, io.Discard) }},
		"delete": {call: func(c access.Caller, id string) error {
			return errOf(f.Deploy.DeleteCheckpoints(ctx, c, []string{id}, nil))
		}},
		"register": {call: func(c access.Caller, id string) error { return errOf(f.Deploy.RegisterCheckpoint(ctx, c, id, "mine")) }},
	} {
		const absent = "ffffffffffffffff"
		missing := use.call(stranger, absent)
		fails(t, missing, errors.NotFound, absent)
		for _, reference := range []string{c.ID, "web@1", "web"} {
			equal(t, name+", hidden", use.call(stranger, reference).Error(), strings.ReplaceAll(missing.Error(), absent, reference))
			for caller, may := range map[*access.Caller]bool{&promoter: use.promoter, &onlooker: use.onlooker} {
				if err := use.call(*caller, reference); may && err != nil || !may && !errors.Is(err, errors.Forbidden) {
					t.Errorf("%s %s as %s: %v", name, reference, caller.Name(), err)
				}
			}
		}
		fails(t, use.call(promoter, "other@1"), errors.NotFound, "other@1")
	}
	fails(t, f.Deploy.UnregisterCheckpoint(ctx, promoter, "web@1"), errors.Forbidden, "operator")
	fails(t, f.Deploy.UnregisterCheckpoint(ctx, stranger, "web@1"), errors.NotFound, "web@1")
	fails(t, f.Deploy.UnregisterCheckpoint(ctx, f.admin, "web"), errors.NotValid, "NAME@N")

	seen := must(f.Deploy.GetCheckpoint(ctx, promoter, "web"))
	sizes, _ := seen.Sizes()
	equal(t, "the files that a grant shows", slices.Sorted(maps.Keys(sizes)), []string{"metadata.json", "release/main.tf"})
	equal(t, "the environment that it shows", seen.Environment, "")
	equal(t, "the names that it shows", seen.Registered, []checkpoint.Ref{{Name: "web", Version: 1}})
	registry := func(caller access.Caller) []string {
		all := allPages(func(p listing.Paging) (listing.Page[checkpointdb.Registration], error) {
			return f.Deploy.ListRegistry(ctx, caller, p)
		})
		return each(all, func(r checkpointdb.Registration) string { return r.Ref().String() + " " + r.Environment })
	}
	equal(t, "the registry, with a grant", registry(promoter), []string{"web@1 "})
	equal(t, "the registry, without", registry(stranger), nil)
	equal(t, "the registry, for a viewer", registry(onlooker), []string{"other@1 default", "web@1 default"})
	equal(t, "all checkpoints", must(f.Deploy.ListCheckpoints(ctx, promoter, "", deploy.CheckpointFilter{All: true}, listing.Paging{})).Items, nil)
	fails(t, errOf(f.Deploy.ListCheckpoints(ctx, promoter, "default", deploy.CheckpointFilter{}, listing.Paging{})), errors.NotFound, "no environment")

	// Nobody slips a version into a name that others promote, or learns of releases elsewhere.
	must(f.Deploy.CreateRelease(ctx, f.admin, "", deploy.Draft{Checkpoint: "web"}))
	must(f.Deploy.CreateRelease(ctx, promoter, "prod", deploy.Draft{Checkpoint: "web"}))
	prod := must(f.db.EnvironmentNamed(ctx, "prod")).ID
	must(f.db.ClaimEnvironments(ctx, "one"))
	ok(t, must(resourcedb.Own(ctx, f.db, prod, "one")).Commit(ctx, &model.Commit{Progress: progress(1, model.ReleaseDeployed)}))
	own := must(f.Deploy.CreateCheckpoint(ctx, stranger, "prod", nil))
	fails(t, errOf(f.Deploy.RegisterCheckpoint(ctx, stranger, own.ID, "web")), errors.Forbidden, "in use")
	releases := must(f.Deploy.ListCheckpointReleases(ctx, promoter, "web", checkpointdb.ReleaseQuery{}, listing.Paging{})).Items
	equal(t, "the releases", each(releases, func(r checkpointdb.Release) string { return r.Environment }), []string{"prod"})

	fails(t, errOf(f.Deploy.DeleteCheckpoints(ctx, promoter, []string{own.ID, c.ID}, nil)), errors.Forbidden, c.ID)
	equal(t, "the one that could have been deleted", must(f.Deploy.GetCheckpoint(ctx, promoter, own.ID)).State, checkpointdb.Completed)
}

func TestVariablesComeOnlyWithARollback(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	prod := must(f.Deploy.CreateEnvironment(ctx, f.admin, "prod")).ID
	c := f.checkpointed()
	draft := deploy.Draft{Checkpoint: c.ID, Variables: map[string]model.Value{"size": value(cty.NumberIntVal(3))}}

	must(f.Deploy.ApplyPlan(ctx, f.admin, "prod", must(f.Deploy.PlanRelease(ctx, f.admin, "prod", draft)).Ticket, ""))
	promoted := must(releasedb.LatestRelease(ctx, f.db, prod))
	equal(t, "a promotion's variables", promoted.Variables, draft.Variables)
	equal(t, "its message", promoted.Message, "promotion of checkpoint "+c.ID)
	must(f.Deploy.CreateRelease(ctx, f.admin, "", draft))
	equal(t, "a rollback's variables", must(releasedb.LatestRelease(ctx, f.db, f.env)).Variables,
		map[string]model.Value{"password": value(cty.StringVal("hunter2")), "size": draft.Variables["size"]})
	equal(t, "releases", len(must(f.Deploy.ListCheckpointReleases(ctx, f.admin, c.ID, checkpointdb.ReleaseQuery{}, listing.Paging{})).Items), 2)

	must(f.Deploy.RegisterCheckpoint(ctx, f.admin, c.ID, "web"))
	must(f.Deploy.CreateRelease(ctx, f.admin, "prod", deploy.Draft{Checkpoint: "web"}))
	equal(t, "the message for the newest version", must(releasedb.LatestRelease(ctx, f.db, prod)).Message, "promotion of checkpoint web@1")
	ok(t, f.Deploy.UnregisterCheckpoint(ctx, f.admin, "web@1"))

	fails(t, errOf(f.Deploy.CreateRelease(ctx, f.admin, "", deploy.Draft{Checkpoint: c.ID, Destroy: true})), errors.NotValid, "no other kind")
	must(f.Deploy.DeleteCheckpoints(ctx, f.admin, []string{c.ID}, []string{"variables.json"}))
	fails(t, errOf(f.Deploy.CreateRelease(ctx, f.admin, "", draft)), errors.NotValid, "variables.json")
	must(f.Deploy.CreateRelease(ctx, f.admin, "prod", draft))
	must(f.Deploy.DeleteCheckpoints(ctx, f.admin, []string{c.ID}, []string{"release/**"}))
	fails(t, errOf(f.Deploy.CreateRelease(ctx, f.admin, "prod", draft)), errors.NotValid, "release/main.tf")
	var archive bytes.Buffer
	ok(t, f.Deploy.DownloadCheckpoint(ctx, f.admin, c.ID, &archive))
	fails(t, errOf(f.Deploy.RestoreCheckpoint(ctx, f.admin, "copy", bytes.NewReader(archive.Bytes()))), errors.NotValid, "release/main.tf")

	// A checkpoint of an emptied environment empties no other.
	f.commit(model.Commit{Progress: progress(must(f.Deploy.CreateRelease(ctx, f.admin, "", deploy.Draft{Destroy: true})).Number, model.ReleaseDeployed)})
	empty := must(f.Deploy.CreateCheckpoint(ctx, f.admin, "", nil))
	fails(t, errOf(f.Deploy.CreateRelease(ctx, f.admin, "prod", deploy.Draft{Checkpoint: empty.ID})), errors.NotValid, "holds no configuration")
	all := allPages(func(p listing.Paging) (listing.Page[checkpointdb.Checkpoint], error) {
		return f.Deploy.ListCheckpoints(ctx, f.admin, "", deploy.CheckpointFilter{}, p)
	})
	equal(t, "the causes", each(all, func(c checkpointdb.Checkpoint) checkpointdb.Cause { return c.Cause }),
		[]checkpointdb.Cause{checkpointdb.OnRequest, checkpointdb.BeforeDestroy, checkpointdb.OnRequest})
}

func TestAnEnvironmentsTrailHasAllThatWasDoneWithItsCheckpoints(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	token := f.user("root", accounts.GrantChange{Role: "admin", All: true})
	audited := func(name string, call func(access.Caller) error) {
		admission := must(f.Gate.Admit(ctx, token.String()))
		defer admission.Leave()
		recording := must(f.Gate.Audited(ctx, admission.Caller, access.AuditedCall{Name: name}))
		ok(t, call(admission.Caller))
		ok(t, recording.End(ctx, access.Succeeded, nil))
	}
	must(f.Deploy.CreateEnvironment(ctx, f.admin, "prod"))
	here, there := f.checkpointed(), must(f.Deploy.CreateCheckpoint(ctx, f.admin, "prod", nil))
	must(f.Deploy.RegisterCheckpoint(ctx, f.admin, here.ID, "web"))
	var archive bytes.Buffer
	ok(t, f.Deploy.DownloadCheckpoint(ctx, f.admin, there.ID, &archive))

	audited("unregister", func(c access.Caller) error { return f.Deploy.UnregisterCheckpoint(ctx, c, "web@1") })
	audited("delete", func(c access.Caller) error {
		return errOf(f.Deploy.DeleteCheckpoints(ctx, c, []string{here.ID, there.ID}, nil))
	})
	audited("restore", func(c access.Caller) error {
		return errOf(f.Deploy.RestoreCheckpoint(ctx, c, "", bytes.NewReader(archive.Bytes())))
	})
	for env, want := range map[string][]string{"default": {"delete ok", "unregister ok"}, "prod": {"restore ok", "delete ok"}} {
		owner := f.signIn(f.user("of-"+env, accounts.GrantChange{Role: "admin", Environment: env}))
		entries := must(f.Accounts.ListAuditEntries(ctx, owner, accessdb.AuditQuery{Environment: env}, listing.Paging{})).Items
		equal(t, "the trail of "+env, each(entries, func(e accessdb.AuditEntry) string { return e.Call + " " + e.Outcome }), want)
	}
}
