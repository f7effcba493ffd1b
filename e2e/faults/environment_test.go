//go:build linux

package faults

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/e2e/internal/history"
	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/testkit/testprovider/record"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
)

// callTimeout is how long the operator waits for an answer in a storm.
const callTimeout = 3 * time.Second

// environment is one environment with its agents, its ledger and its operator.
type environment struct {
	cluster *cluster
	name    string
	id      state.EnvironmentID
	ledger  record.Folder
	agents  []*agent

	// Only the goroutine that sends releases uses these.
	dice    *rand.Rand
	designs []design // by serial, from 1

	unattended atomic.Bool // its operator is away

	looking sync.Mutex // keeps views in order
	mu      sync.Mutex
	history history.History
	latest  sight
}

func newEnvironment(c *cluster, i int) (*environment, error) {
	name := fmt.Sprint("env", i+1)
	e := &environment{cluster: c, name: name, ledger: record.Folder(c.path(name + "-ledger")), dice: c.dice(i + 1)}
	if err := e.stock(); err != nil {
		return nil, err
	}
	api := c.controllers[0].client
	if _, err := api.CreateEnvironment(c.ctx, &adminv1.CreateEnvironmentRequest{Environment: name}); err != nil {
		return nil, err
	}
	if _, err := api.UpdateEnvironment(c.ctx, &adminv1.UpdateEnvironmentRequest{Environment: name, Settings: map[string]string{"repair_interval": usualInterval}}); err != nil {
		return nil, err
	}
	stored, err := c.db.EnvironmentNamed(c.ctx, name)
	if err != nil {
		return nil, err
	}
	e.id = stored.ID
	processes := [][2]string{{"default", "default"}, {"edge", "edge"}}
	if i == 0 {
		processes = append(processes, [2]string{"edge", "edge-b"})
	}
	for _, p := range processes {
		a, err := c.startAgent(name, p[0], p[1])
		if err != nil {
			return nil, err
		}
		e.agents = append(e.agents, a)
	}
	return e, nil
}

func (e *environment) stock() error {
	if err := os.Mkdir(string(e.ledger), 0o700); err != nil {
		return err
	}
	if err := os.Mkdir(e.hostDir(), 0o700); err != nil {
		return err
	}
	for _, name := range objectNames {
		if err := e.ledger.Switch(name, record.Slow, true); err != nil {
			return err
		}
	}
	return e.ledger.Put(record.Object{ID: listName, Name: listName, Value: "p,q"})
}

// begin starts the witnesses and the operator, and returns once the first release is under way.
func (e *environment) begin() error {
	c := e.cluster
	listed, err := e.api().ListActions(c.ctx, &adminv1.ListActionsRequest{Environment: e.name})
	if err != nil {
		return err
	}
	c.workers.Go(func() { e.follow(c.ctx, listed.GetFollowCursor()) })
	c.workers.Go(func() { e.watch(c.ctx) })
	c.workers.Go(func() { e.attend(c.ctx) })
	if err := persist(startTimeout, func(ctx context.Context) error {
		if len(e.designs) == 0 {
			return e.release(ctx, firstDesign(e.dice), "")
		}
		return e.release(ctx, e.newest().mended(), "")
	}); err != nil {
		return err
	}
	return persist(startTimeout, func(context.Context) error {
		if e.now() == 0 {
			return errors.New("nothing was made")
		}
		return nil
	})
}

// grant fails until the environment's first release has been taken up.
func (e *environment) grant(ctx context.Context) error {
	_, err := e.api().GrantOffer(ctx, &adminv1.GrantOfferRequest{Environment: e.name, Offer: "next", Consumer: e.consumer().name})
	return err
}

// api returns the client of any controller, as a load balancer would.
func (e *environment) api() *client.Client {
	return e.cluster.controllers[rand.IntN(controllers)].client
}

func (e *environment) now() history.Moment {
	now, err := e.ledger.Now()
	if err != nil {
		panic(err) // no fault touches the ledger
	}
	return now
}

// awaitWork gives the environment a few seconds to get something done.
func (e *environment) awaitWork() {
	before := e.now()
	for deadline := time.Now().Add(5 * time.Second); e.now() == before && time.Now().Before(deadline); {
		time.Sleep(50 * time.Millisecond)
	}
	time.Sleep(time.Second)
}

func (e *environment) record(change func(*history.History)) {
	e.mu.Lock()
	defer e.mu.Unlock()
	change(&e.history)
}

func (e *environment) newest() design { return e.designs[len(e.designs)-1] }

// keepReleasing does not wait for one release to be deployed before it sends the next.
func (e *environment) keepReleasing(ctx context.Context) {
	for sleep(ctx, between(e.dice, 200*time.Millisecond, 1500*time.Millisecond)) {
		d, extra := e.newest().next(e.dice), ""
		if e.dice.IntN(20) == 0 {
			extra = `output "refused" { value = test_object.missing.id }`
		}
		ctx, cancel := context.WithTimeout(ctx, callTimeout)
		_ = e.release(ctx, d, extra) // the history has what came of it
		cancel()
	}
}

// release makes one attempt, and never repeats it.
func (e *environment) release(ctx context.Context, d design, extra string) error {
	api, source := e.api(), []byte(d.source(e.ledger)+e.hostSource(d)+extra)
	e.designs = append(e.designs, d)
	attempt := history.Release{Serial: d.serial, Sent: e.now(), Declares: d.declares}
	_, err := api.UploadFiles(ctx, &adminv1.UploadFilesRequest{Environment: e.name, Contents: [][]byte{source}})
	if err == nil {
		var made *adminv1.CreateReleaseResponse
		made, err = api.CreateRelease(ctx, &adminv1.CreateReleaseRequest{
			Environment: e.name, Message: strconv.Itoa(d.serial),
			Configuration: &adminv1.Configuration{Root: ".", Files: []*adminv1.File{{Path: "main.tf", Sha256: fmt.Sprintf("%x", sha256.Sum256(source))}}},
		})
		attempt.Number, attempt.Refused = int(made.GetRelease()), errors.Is(err, errors.NotValid)
	}
	log.Printf("%s: attempt %d, at %d: release %d, error %v", e.name, d.serial, attempt.Sent, attempt.Number, err)
	e.record(func(h *history.History) { h.Releases = append(h.Releases, attempt) })
	return err
}

// rest waits until the newest release is deployed and repaired, and returns the history so far.
// It does not prod: only a release with a flaw is followed by another.
func (e *environment) rest(timeout time.Duration) (history.History, error) {
	var rest history.Rest
	if err := persist(timeout, func(ctx context.Context) error { return e.settle(ctx, &rest) }); err != nil {
		log.Printf("%s: giving up: %v", e.name, err)
		if !errors.Is(err, errRestless) {
			return history.History{}, err
		}
	}
	e.record(func(h *history.History) { h.Rests = append(h.Rests, rest) })

	var h history.History
	err := persist(timeout/2, func(ctx context.Context) (err error) {
		if h, err = e.conclude(ctx); err != nil {
			return err
		}
		if slices.ContainsFunc(h.Actions, func(a history.Action) bool { return !slices.Contains(h.Followed, a) }) {
			return errRestless // the stream may only be behind
		}
		return nil
	})
	if errors.Is(err, errRestless) {
		err = nil
	}
	return h, err
}

const errRestless = errors.ConstError("it is not at rest")

// settle notes how things stand, and fails unless that is for good.
func (e *environment) settle(ctx context.Context, rest *history.Rest) error {
	s, err := e.look(ctx)
	if err != nil {
		return err
	}
	*rest = history.Rest{Release: s.env.LastRelease, View: s.view}
	release, err := releasedb.GetRelease(ctx, e.cluster.db, e.id, s.env.LastRelease)
	if err != nil {
		return err
	}
	if serial, _ := strconv.Atoi(release.Message); e.designs[serial-1].flaw != "" {
		_ = e.release(ctx, e.newest().mended(), "") // if it fails, the flaw is still there next time
		return errRestless
	}
	if !s.isAtRest() {
		return errRestless
	}

	objects, err := e.ledger.Objects()
	if err != nil {
		return err
	}
	for _, object := range objects {
		if object.ID != listName {
			rest.Objects = append(rest.Objects, objectOf(object))
		}
	}
	api := e.api()
	submitted, err := api.SubmitRequest(ctx, &adminv1.SubmitRequestRequest{Environment: e.name, Kind: "repair"})
	if err != nil {
		return err
	}
	follow := &adminv1.FollowRequest{Environment: e.name, Subject: &adminv1.FollowRequest_Request{Request: submitted.GetRequest()}, Cursor: submitted.GetCursor()}
	for _, err := range api.Updates(ctx, follow) {
		if err != nil && !client.Temporary(err) {
			return errors.WithType(err, errRestless)
		}
	}
	rest.Repaired = e.now()
	if after, err := e.cluster.db.Environment(ctx, e.id); err != nil || after.LastRelease == rest.Release {
		return err
	}
	return errRestless // a release that had no answer has arrived after all
}

// conclude adds what the ledger and the controller have to say to a copy of the history.
func (e *environment) conclude(ctx context.Context) (h history.History, err error) {
	api := e.api()
	var listed []history.Listed
	for release, err := range api.Releases(ctx, &adminv1.ListReleasesRequest{Environment: e.name}) {
		if err != nil {
			return h, err
		}
		serial, _ := strconv.Atoi(release.GetMessage())
		listed = append(listed, history.Listed{Number: int(release.GetNumber()), Serial: serial})
	}
	e.record(func(sofar *history.History) { h = *sofar })
	h.Listed = listed
	for action, err := range api.Actions(ctx, &adminv1.ListActionsRequest{Environment: e.name}) {
		if err != nil {
			return h, err
		}
		if action.GetEnded() != nil {
			h.Actions = append(h.Actions, actionOf(action))
		}
	}
	effects, err := e.ledger.Effects()
	for _, effect := range effects {
		h.Effects = append(h.Effects, history.Effect{At: effect.At, Op: effect.Op, Object: objectOf(effect.Object)})
	}
	return h, err
}
