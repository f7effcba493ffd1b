package state_test

import (
	"crypto/rand"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/metrics"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/resourcedb"
)

// fullCommit uses every field of a commit, and puts value wherever a secret can be.
func fullCommit(value string) *model.Commit {
	a, b := newResource("host_file.a"), newResource("host_file.b")
	a.Current.State = model.State{Value: text(value), Private: []byte(value)}
	b.Wanted = model.Digest(value)
	action := started(a)
	return &model.Commit{
		Resources: []model.Resource{a, b},
		Started:   []model.Action{action, started(b)},
		Ended:     []model.Action{ended(action, value)},
		Checked:   []model.Checked{{Resource: a.ID, At: noon}},
		Providers: []model.StoredProvider{{Provider: model.Provider{Name: "hashicorp/tls", Source: "hashicorp/tls", Version: "4.0.0", Config: text(value)}, Needs: []model.Address{"data.a.b"}, LastRelease: 1}},
		Outputs:   map[string]model.Output{"out": {Value: text(value), Sensitive: true}},
		Presence:  []model.Presence{{Agent: "default", Connected: true, Hello: model.Hello{Journal: "j", Hostname: "h", Version: "v"}}},
		Progress:  &model.Progress{Release: 1, Status: model.ReleaseWaiting, Reason: "why", Request: 2, Counts: map[model.Status]int{model.Deployed: 2}},
	}
}

func TestLoadReturnsWhatWasCommitted(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	equal(t, "a new environment", must(f.Load(ctx)), model.Snapshot{})

	c := fullCommit("value")
	ok(t, f.Commit(ctx, c))
	ok(t, f.Commit(ctx, &model.Commit{}))
	want := model.Snapshot{Resources: c.Resources, Providers: c.Providers, Outputs: c.Outputs, Presence: c.Presence, Progress: *c.Progress, Checked: c.Checked}
	equal(t, "after a restart", must(own(t, open(t, f.config), "default").Load(ctx)), want)
	equal(t, "the revision", must(f.Environment(ctx, f.env)).Revision, 2)

	f.owned = own(t, f.DB, "default")
	ok(t, f.Commit(ctx, &model.Commit{Outputs: map[string]model.Output{}}))
	want.Outputs = nil
	equal(t, "with no outputs left", must(f.Load(ctx)), want)
}

func TestAddressesCanBeTradedAndReusedInOneCommit(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	a, b, old := newResource("x.a"), newResource("x.b"), newResource("x.c")
	ok(t, f.Commit(ctx, &model.Commit{Resources: []model.Resource{a, b, old}}))

	stale, successor := a, newResource("x.c")
	a.Address, b.Address = b.Address, a.Address
	ok(t, f.Commit(ctx, &model.Commit{Resources: []model.Resource{stale, a, b, successor}, Removed: []model.ResourceID{old.ID, b.ID}}))
	equal(t, "resources", must(f.Load(ctx)).Resources, []model.Resource{b, a, successor})
	equal(t, "by address", must(resourcedb.GetResource(ctx, f.DB, f.env, "x.b")), a)
}

func TestADeposedOwnerCanChangeNothing(t *testing.T) {
	t.Parallel()
	for name, depose := range map[string]func(*testing.T, fixture){
		"by its own restart": func(t *testing.T, f fixture) { own(t, f.DB, "default") },
		"by resigning":       func(t *testing.T, f fixture) { ok(t, f.Resign(t.Context(), "one")) },
		"by another controller": func(t *testing.T, f fixture) {
			ok(t, f.Renew(t.Context(), "one", nil, -time.Second))
			ok(t, f.Renew(t.Context(), "two", nil, time.Hour))
			must(f.ClaimEnvironments(t.Context(), "two"))
			fails(t, "Own", errOf(resourcedb.Own(t.Context(), f.DB, f.env, "one")), state.ErrDeposed)
		},
	} {
		t.Run(name, func(t *testing.T) {
			f, ctx := newFixture(t), t.Context()
			first := fullCommit("first")
			ok(t, f.Commit(ctx, first))
			addRelease(t, f, nil, nil)
			addRelease(t, f, nil, nil)
			depose(t, f)
			before := dump(t, f.DB)

			late := fullCommit("late")
			late.Removed, late.Progress.Release = []model.ResourceID{first.Resources[0].ID}, 2
			late.Ended = append(late.Ended, ended(first.Started[1], "late"))
			fails(t, "Commit", f.Commit(ctx, late), state.ErrDeposed)
			fails(t, "Load", errOf(f.Load(ctx)), state.ErrDeposed)
			equal(t, "the tables", dump(t, f.DB), before)
		})
	}
}

func TestNoCommitLandsAfterTheNextOwnerHasLoaded(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	acknowledged := 0
	for range 10 {
		old, running, done := f.Ownership, make(chan struct{}), make(chan error)
		go func() {
			for i := 0; ; i++ {
				if i == 1 {
					close(running)
				}
				if err := old.Commit(ctx, &model.Commit{Resources: []model.Resource{newResource("x.a")}}); err != nil {
					done <- err
					return
				}
				acknowledged++
			}
		}()
		<-running
		f.Ownership = must(resourcedb.Own(ctx, f.DB, f.env, "one"))
		loaded := len(must(f.Load(ctx)).Resources)
		fails(t, "the old owner", <-done, state.ErrDeposed)
		equal(t, "resources", loaded, acknowledged)
	}
}

func TestACommitCanBePreparedWhileAnotherIsSaved(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	r := newResource("x.a")
	prepared := make(chan *resourcedb.Prepared, 1)
	go func() {
		defer close(prepared)
		for r.Serial < 20 {
			r.Serial++
			prepared <- must(f.Prepare(&model.Commit{Resources: []model.Resource{r}}))
		}
	}()
	for p := range prepared {
		ok(t, p.Save(ctx))
	}
	equal(t, "the row", must(f.Load(ctx)).Resources, []model.Resource{r})
	equal(t, "the revision", f.Mark().Revision, 20)
}

func TestACommitThatCannotBeEncodedCountsAsFailed(t *testing.T) {
	f := newFixture(t)
	if _, err := f.Prepare(&model.Commit{Removed: []model.ResourceID{"no id"}}); err == nil {
		t.Fatal("it was prepared")
	}
	var failures float64
	for _, family := range must(f.Meter().Gatherer(metrics.View{Whole: true}).Gather()) {
		if family.GetName() == "reeve_commit_failures_total" {
			failures = family.GetMetric()[0].GetCounter().GetValue()
		}
	}
	equal(t, "the failures", failures, 1)
}

func TestOddTextNeverFailsACommit(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	const odd = "a\x00b\xff\xed\xa0\x80"
	noise := make([]byte, 20_000)
	rand.Read(noise)
	long := hex.EncodeToString(noise)
	a, b := newResource(model.Address(`x.a["`+long+`1"]`)), newResource(model.Address(`x.a["`+long+`2"]`))
	a.Reason, a.Agent, a.Type = odd, long+odd, odd
	action := ended(started(a), odd)
	action.Actor, action.Message, action.Change, action.Ended = odd, odd, odd, time.Unix(1<<50, 0)
	action.Diff = []model.AttributeDiff{{Path: odd, Before: odd, After: odd}}
	action.Logs = []model.LogLine{{Time: time.Unix(1<<50, 0), Level: odd, Message: odd}, {Time: time.Unix(-1<<50, 0)}}
	ok(t, f.Commit(ctx, &model.Commit{
		Resources: []model.Resource{a, b, newResource(odd)},
		Ended:     []model.Action{action},
		Providers: []model.StoredProvider{{Provider: model.Provider{Name: model.ProviderName(long + odd)}}},
		Outputs:   map[string]model.Output{odd: {Value: text("x")}},
		Presence:  []model.Presence{{Agent: long + odd, Hello: model.Hello{Journal: odd, Hostname: odd, Version: odd}}},
		Progress:  &model.Progress{Reason: odd},
	}))
	equal(t, "resources", len(must(f.Load(ctx)).Resources), 3)
	equal(t, "the resource at a long address", must(resourcedb.GetResource(ctx, f.DB, f.env, b.Address)).ID, b.ID)
	listed := must(resourcedb.Actions(ctx, f.DB, f.env, resourcedb.ActionQuery{Address: state.Within(a.Address), WithLogs: true, Limit: 10}))
	equal(t, "the log line", listed[0].Logs[0].Message, "a\uFFFDb\uFFFD")
}

func TestEndedActionsAreReadInTheOrderOfCommits(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	r := newResource("x.a")
	endedIDs := func(after, through state.Position) []model.ActionID {
		listed := must(resourcedb.EndedActions(ctx, f.DB, f.env, resourcedb.EndedQuery{After: after, Through: through, Limit: 10}))
		return pg.Column(listed, func(a resourcedb.Action) model.ActionID { return a.ID })
	}
	lost, quick, slow, open := started(r), started(r), started(r), started(r)
	ok(t, f.Commit(ctx, &model.Commit{Started: []model.Action{lost, slow, quick, open}, Ended: []model.Action{ended(quick, "q"), ended(lost, "")}}))
	equal(t, "fingerprints", must(resourcedb.Fingerprints(ctx, f.DB, f.env, []model.ActionID{
		lost.ID, quick.ID, open.ID, started(r).ID, "junk\x00", "", model.ActionID(strings.ToUpper(string(quick.ID))),
	})), map[model.ActionID]string{lost.ID: "", quick.ID: "q"})
	middle := must(f.Environment(ctx, f.env)).LastPosition
	equal(t, "so far", endedIDs(0, middle), []model.ActionID{quick.ID, lost.ID})

	// A scheduler that was rebuilt no longer knows the actor.
	answer := ended(lost, "l")
	answer.Actor = ""
	ok(t, f.Commit(ctx, &model.Commit{Started: []model.Action{quick}, Ended: []model.Action{ended(slow, ""), answer, ended(slow, "s")}}))
	last := must(f.Environment(ctx, f.env)).LastPosition
	equal(t, "since", endedIDs(middle, last), []model.ActionID{lost.ID, slow.ID})
	equal(t, "fingerprints", must(resourcedb.Fingerprints(ctx, f.DB, f.env, []model.ActionID{lost.ID, slow.ID})), map[model.ActionID]string{lost.ID: "l", slow.ID: "s"})

	listed := must(resourcedb.Actions(ctx, f.DB, f.env, resourcedb.ActionQuery{WithLogs: true, Limit: 10}))
	equal(t, "newest first", pg.Column(listed, func(a resourcedb.Action) model.Action { return a.Action }),
		[]model.Action{open, ended(quick, ""), ended(slow, ""), ended(lost, "")})
}

func TestNoSecretIsInADump(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	const secret = "correct horse battery staple"
	ok(t, f.Commit(ctx, fullCommit(secret)))
	release := addRelease(t, f, map[string]string{"main.tf": secret}, map[string]model.Value{"password": text(secret)})
	must(accessdb.AddUserToken(ctx, f.DB, accessdb.NewToken{Hash: auth.HashSecret(secret), User: "admin"}))

	all := dump(t, f.DB)
	if !strings.Contains(all, "host_file.a") {
		t.Fatalf("the dump lacks even an address:\n%s", all)
	}
	for _, hidden := range []string{
		secret, bundle.Sum([]byte(secret)), string(release.Seed), "PRIVATE KEY",
		base64.RawStdEncoding.EncodeToString(text(secret).Data.Bytes()),
	} {
		if strings.Contains(all, hidden) || strings.Contains(all, hex.EncodeToString([]byte(hidden))) {
			t.Errorf("the dump holds %q", hidden)
		}
	}
}

func TestARowThatWasMovedOrDamagedStopsTheLoad(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	ok(t, f.Commit(ctx, fullCommit("value")))
	must(pg.Pool(f.DB).Exec(ctx, `UPDATE resources SET sealed = (SELECT sealed FROM resources WHERE address = 'host_file.a')`))
	if _, err := f.Load(ctx); !errors.Is(err, seal.ErrUnreadable) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkCommit saves results together with the starts of as many other actions.
// The tests' server does not wait for the disk.
func BenchmarkCommit(b *testing.B) {
	for _, size := range []int{1, 500} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			f := newFixture(b)
			value := must(codec.Encode(cty.ObjectVal(map[string]cty.Value{"content": cty.StringVal(strings.Repeat("x", 600))})))
			var last model.Commit
			n := 0
			for b.Loop() {
				c := model.Commit{Progress: &model.Progress{Release: 1, Counts: map[model.Status]int{model.Deployed: n}}}
				for range size {
					n++
					r := newResource("host_file.a" + model.Address(model.IntKey(n)))
					r.Current.State.Value = value
					c.Resources, c.Started = append(c.Resources, r), append(c.Started, started(r))
				}
				for i, action := range last.Started {
					c.Resources, c.Ended = append(c.Resources, last.Resources[i]), append(c.Ended, ended(action, "fingerprint"))
				}
				ok(b, f.Commit(b.Context(), &c))
				last = c
			}
			b.ReportMetric(float64(n)/b.Elapsed().Seconds(), "results/s")
		})
	}
}
