package e2e

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
	checkpoints "github.com/reeve/reeve/internal/format/checkpoint"
	"github.com/reeve/reeve/internal/handler/host/command"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/internal/testkit/storedtest"
	"github.com/reeve/reeve/internal/testkit/testprovider"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/state/checkpointdb"
	"github.com/reeve/reeve/state/relationdb"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

// databaseContent is what can be read from a database, less what follows the clock.
type databaseContent struct {
	Authority     string // the CA's fingerprint
	MacaroonKey   []byte
	Keys          state.Keys
	Environments  map[string]environmentContent
	Files         map[string][]byte // of all releases, by SHA-256
	Users         []accessdb.User
	Tokens        map[string]tokenContent // by file
	Audit         []accessdb.AuditEntry
	Checkpoints   []checkpointContent
	Registrations []checkpointdb.Registration
	Plan          releasedb.Plan
}

type environmentContent struct {
	Environment  state.Environment
	Snapshot     model.Snapshot
	Summaries    []releasedb.ReleaseSummary
	Releases     []model.Release
	Requests     []model.Request
	History      []resourcedb.Version
	Actions      []resourcedb.Action
	Fingerprints map[model.ActionID]string
	LogMark      state.Position
	Builds       []model.ProviderBuild
	Agents       []agentdb.Agent
	Discoveries  []agentdb.Discovery
	Offers       []relationdb.Offer
	Consumers    []relationdb.Consumer
	Relations    []relationdb.Relation
	Exchange     model.Exchange
	Accepted     []auth.Token
}

type tokenContent struct {
	Token      auth.Token
	Credential accessdb.Credential
}

type checkpointContent struct {
	Checkpoint checkpointdb.Checkpoint
	Sums       map[string]string // of its files as they are read, by path
	Releases   []checkpointdb.Release
}

// wholeList is longer than any stored list.
const wholeList = 1000

// outcome is a call's results, so that one expression can check and unwrap them: try(f()).in(t).
type outcome[T any] struct {
	value T
	err   error
}

func try[T any](value T, err error) outcome[T] { return outcome[T]{value, err} }

func (o outcome[T]) in(t *testing.T) T {
	t.Helper()
	check(t, o.err)
	return o.value
}

// readDatabase returns the halted environments apart, since a restore adds to those.
func readDatabase(t *testing.T, folder storedtest.Folder, db *state.DB) (c databaseContent, halted []string) {
	ctx := t.Context()
	c = databaseContent{
		Authority: db.CA().Fingerprint(), MacaroonKey: relationdb.MacaroonKey(db), Keys: try(db.Keys(ctx)).in(t),
		Environments: map[string]environmentContent{}, Files: map[string][]byte{}, Tokens: map[string]tokenContent{},
		Users:         try(accessdb.Users(ctx, db, accessdb.UserQuery{})).in(t),
		Audit:         try(accessdb.AuditEntries(ctx, db, accessdb.AuditQuery{Limit: wholeList})).in(t),
		Registrations: try(checkpointdb.Registrations(ctx, db, checkpoints.Ref{}, wholeList)).in(t),
	}
	c.Keys.File = filepath.Base(c.Keys.File)
	_, ticket, _ := strings.Cut(string(folder.Read(t, storedPlan)), "\n")
	c.Plan = try(releasedb.OpenPlan(t.Context(), db, []byte(ticket))).in(t)

	manifests := []model.Manifest{c.Plan.Release.Manifest}
	for _, env := range try(db.Environments(ctx)).in(t) {
		if env.Halted {
			halted = append(halted, env.Name)
		}
		env.Halted = false
		c.Environments[env.Name] = readEnvironment(t, db, env)
		for _, release := range c.Environments[env.Name].Releases {
			manifests = append(manifests, release.Manifest)
		}
	}
	for _, manifest := range manifests {
		for sum, content := range try(releasedb.Bundle(ctx, db, manifest)).in(t).Contents {
			c.Files[sum] = content
		}
	}
	for _, name := range append(try(fs.Glob(os.DirFS(string(folder)), "*.token")).in(t), storedAgent) {
		token := try(auth.ParseToken(string(folder.Read(t, name)))).in(t)
		credential := try(accessdb.GetCredential(ctx, db, auth.HashSecret(token.Secret))).in(t)
		credential.Expired, credential.Remaining = false, 0
		c.Tokens[name] = tokenContent{token, credential}
	}
	for _, saved := range try(checkpointdb.List(ctx, db, checkpointdb.Query{Limit: wholeList})).in(t) {
		sums := map[string]string{}
		for path, content := range try(checkpointdb.Open(ctx, db, saved, func(string) bool { return true })).in(t).Contents {
			sums[path] = bundle.Sum(content)
		}
		releases := try(checkpointdb.Releases(ctx, db, checkpointdb.ReleaseQuery{Checkpoint: saved.ID, Limit: wholeList})).in(t)
		c.Checkpoints = append(c.Checkpoints, checkpointContent{saved, sums, releases})
	}
	return c, halted
}

func readEnvironment(t *testing.T, db *state.DB, env state.Environment) environmentContent {
	ctx, id, only := t.Context(), env.ID, []state.EnvironmentID{env.ID}
	c := environmentContent{
		Environment: env,
		Snapshot:    try(resourcedb.Snapshot(ctx, db, id)).in(t),
		Summaries:   try(releasedb.Releases(ctx, db, id, releasedb.ReleaseQuery{Limit: wholeList})).in(t),
		Actions:     try(resourcedb.Actions(ctx, db, id, resourcedb.ActionQuery{WithLogs: true, Limit: wholeList})).in(t),
		LogMark:     try(resourcedb.LogPosition(ctx, db, id)).in(t),
		Agents:      try(agentdb.Agents(ctx, db, agentdb.AgentQuery{Environments: only})).in(t),
		Discoveries: try(agentdb.Discoveries(ctx, db, id, agentdb.DiscoveryQuery{Limit: wholeList})).in(t),
		Exchange:    try(relationdb.GetExchange(ctx, db, id)).in(t),
	}
	for number := range env.LastRelease {
		c.Releases = append(c.Releases, try(releasedb.GetRelease(ctx, db, id, number+1)).in(t))
	}
	for number := range env.LastRequest {
		c.Requests = append(c.Requests, try(releasedb.GetRequest(ctx, db, id, number+1)).in(t))
	}
	var actions []model.ActionID
	var resources []model.ResourceID
	for _, action := range c.Actions { // which know the destroyed ones too
		actions, resources = append(actions, action.ID), append(resources, action.Resource)
	}
	for _, resource := range c.Snapshot.Resources {
		resources = append(resources, resource.ID)
	}
	c.Fingerprints = try(resourcedb.Fingerprints(ctx, db, id, actions)).in(t)
	history := resourcedb.HistoryQuery{Resources: slices.Compact(slices.Sorted(slices.Values(resources))), Limit: wholeList}
	for _, step := range try(resourcedb.History(ctx, db, id, history)).in(t) {
		c.History = append(c.History, step.After)
	}
	for _, build := range try(releasedb.Builds(ctx, db, id, testprovider.Source)).in(t) {
		c.Builds = append(c.Builds, try(releasedb.GetBuild(ctx, db, id, build.Source, build.Build)).in(t))
	}

	var err error
	c.Offers, c.Consumers, err = relationdb.Offers(ctx, db, only)
	check(t, err)
	for i := range c.Consumers {
		// The one ends when a macaroon expires, and a restore sets the other.
		c.Consumers[i].Watching, c.Consumers[i].Suspensions.Rewound = false, false
	}
	for _, relation := range try(relationdb.Relations(ctx, db, only)).in(t) {
		c.Relations = append(c.Relations, try(relationdb.RelationsNamed(ctx, db, id, relation.Name)).in(t)...)
	}
	if token, err := relationdb.OfferToken(ctx, db, id, acceptedOffer); !errors.Is(err, errors.NotFound) {
		c.Accepted = append(c.Accepted, try(token, err).in(t))
	}
	return c
}

type archiveContent struct {
	Origin      checkpoints.Origin
	Listing     checkpoints.Listing
	Environment checkpoints.Environment
}

func readArchive(t *testing.T, folder storedtest.Folder) archiveContent {
	c := try(checkpoints.ReadArchive(bytes.NewReader(folder.Read(t, storedArchive)), checkpoints.AdmitAll, checkpoints.Discard)).in(t)
	return archiveContent{c.Origin, c.Listing, try(c.Restorable()).in(t)}
}

// agentContent is what an agent keeps beside its journal and its token.
type agentContent struct {
	Process command.Process
	Work    model.Manifest
}

func readAgentFiles(t *testing.T, folder storedtest.Folder) (c agentContent) {
	process := folder.Read(t, storedProcess)
	var record struct{ Sealed []byte }
	if check(t, json.Unmarshal(process, &record)); record.Sealed != nil {
		process = try(folder.AgentKey(t).Open(record.Sealed, seal.Place{"process"})).in(t)
	}
	check(t, json.Unmarshal(process, &c.Process))
	check(t, json.Unmarshal(folder.Read(t, storedWork), &c.Work))
	return c
}
