package facade_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/actors"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/accounts"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/state/checkpointdb"
	"github.com/reeve/reeve/state/resourcedb"
)

type credential int

const (
	userToken credential = iota
	noToken
	revokedToken
	joinToken
	agentToken
	offerToken
	relationMacaroon
)

// persona is a caller. Its roles are in the world's environment, in another, and over all.
type persona struct {
	name                     string
	credential               credential
	here, elsewhere, overAll auth.Role
}

var personas = []persona{
	{name: "nobody", credential: noToken},
	{name: "revoked", credential: revokedToken},
	{name: "joiner", credential: joinToken},
	{name: "agent", credential: agentToken},
	{name: "grantee", credential: offerToken},
	{name: "consumer", credential: relationMacaroon},
	{name: "roleless"},
	{name: "stranger", elsewhere: auth.Admin},
	{name: "viewer", here: auth.Viewer},
	{name: "planner", here: auth.Planner},
	{name: "operator", here: auth.Operator},
	{name: "owner", here: auth.Admin},
	{name: "auditor", overAll: auth.Viewer},
	{name: "engineer", overAll: auth.Operator},
	{name: "root", overAll: auth.Admin},
}

// things are the names that stand in requests.
type things struct{ environment, user, checkpoint, registered string }

var missing = things{"absent-environment", "absent-user", "0123456789abcdef", "absent-name"}

const (
	worldSource = `resource "terraform_data" "a" {}`
	relationID  = "7d1f0c52-5b0e-4c1d-9a55-0e6f4f3b8a21"
)

func (n things) fill(request string) string {
	configuration := fmt.Sprintf(`{"root": ".", "files": [{"path": "main.tf", "sha256": %q}]}`, bundle.Sum([]byte(worldSource)))
	return strings.NewReplacer("$ENV", n.environment, "$USER", n.user, "$CHECKPOINT", n.checkpoint, "$REGISTERED", n.registered,
		"$CONFIGURATION", configuration, "$RELATION", relationID).Replace(request)
}

// blank undoes fill in an answer.
func (n things) blank(answer string) string {
	return strings.NewReplacer(n.environment, "$ENV", n.user, "$USER", n.checkpoint, "$CHECKPOINT", n.registered, "$REGISTERED").Replace(answer)
}

func (n things) inEnvironment(answer string) bool {
	return strings.Contains(answer, n.environment) || strings.Contains(answer, n.checkpoint) || strings.Contains(answer, n.registered)
}

// world is a rig with a user for each persona, and an environment that has one of everything.
type world struct {
	*rig
	transport *http.Transport
	conn      *pgx.Conn
	digest    string // SQL
	root      access.Caller
	tokens    map[string]auth.Token // by persona
	things    things
	renewals  int
	before    string // its contents after the last row
}

func (w *world) Restart(string, error) error { return nil }

func (w *world) Report() []actors.Status {
	return []actors.Status{{Path: "facades"}, {Path: "env/" + w.things.environment + "/scheduler"}}
}

func newWorld(t *testing.T) *world {
	w, ctx := &world{rig: newRig(t), tokens: map[string]auth.Token{}}, t.Context()
	w.service = must(service.New(service.Config{
		DB: w.db, Controller: w, Loader: config.NewLoader(), Addresses: []string{w.address}, ConsoleURL: &url.URL{Scheme: "https", Host: "reeve.example"},
	}))(t)
	w.transport = &http.Transport{TLSClientConfig: auth.ClientTLS(w.admin.Fingerprint), ForceAttemptHTTP2: true}
	t.Cleanup(w.transport.CloseIdleConnections)

	w.conn = must(pgx.Connect(ctx, w.url))(t)
	t.Cleanup(func() { w.conn.Close(ctx) })
	w.check(w.conn.QueryRow(ctx, `
		SELECT 'SELECT md5(string_agg(r, '''' ORDER BY r)) FROM (' ||
			string_agg(format('SELECT whole::text AS r FROM %s whole', relid::regclass), ' UNION ALL ') || ') rows'
		FROM pg_stat_user_tables WHERE relname <> 'audit'`).Scan(&w.digest))

	w.root = must(w.service.Gate.Authenticate(ctx, w.admin.String()))(t)
	for _, p := range personas {
		if p.credential == userToken || p.credential == revokedToken {
			w.tokens[p.name] = must(w.service.Accounts.CreateUser(ctx, w.root, p.name, accounts.TokenOptions{}))(t).Token
			w.grant(accounts.GrantChange{User: p.name, Role: p.overAll.String(), All: true})
			w.grant(accounts.GrantChange{User: p.name, Role: p.elsewhere.String(), Environment: model.DefaultEnvironment})
		}
	}
	w.grant(accounts.GrantChange{User: "revoked", Role: "admin", All: true})
	must(w.service.Accounts.RevokeTokens(ctx, w.root, "revoked", ""))(t)
	w.check(w.db.Renew(ctx, "test", nil, time.Hour))
	w.renew()
	return w
}

func (w *world) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) grant(change accounts.GrantChange) {
	must(w.service.Accounts.SetGrant(w.Context(), w.root, change))(w)
}

// renew makes new things in place of those that a call has changed.
func (w *world) renew() {
	ctx := w.Context()
	w.renewals++
	name := func(kind string) string { return fmt.Sprintf("%s-%03d", kind, w.renewals) }
	n := things{environment: name("prod"), user: name("user"), registered: name("golden")}
	env := must(w.service.Deploy.CreateEnvironment(ctx, w.root, n.environment))(w)
	must(w.service.Accounts.CreateUser(ctx, w.root, n.user, accounts.TokenOptions{}))(w)
	for _, p := range personas {
		if p.here != auth.NoRole {
			w.grant(accounts.GrantChange{User: p.name, Role: p.here.String(), Environment: n.environment})
		}
	}
	w.tokens["joiner"] = w.joinToken(n.environment, "web", time.Hour)
	w.tokens["agent"] = must(w.service.Accounts.EnrolLocalAgent(ctx, env.ID, "web"))(w)

	files := bundle.FromFiles(".", map[string]string{"main.tf": worldSource})
	w.check(w.service.Deploy.UploadFiles(ctx, w.root, n.environment, [][]byte{[]byte(worldSource)}))
	must(w.service.Deploy.CreateRelease(ctx, w.root, n.environment, deploy.Draft{Manifest: files.Manifest}))(w)
	must(w.db.ClaimEnvironments(ctx, "test"))(w)
	owner := must(resourcedb.Own(ctx, w.db, env.ID, "test"))(w)
	w.check(owner.Commit(ctx, &model.Commit{
		Progress:  &model.Progress{Release: 1, Status: model.ReleaseDeployed},
		Published: model.Published{Offers: []model.Offer{{Name: "db", RequestType: `"dynamic"`}}},
	}))
	offering := w.service.Consumers
	granted := must(w.service.Relate.CreateOfferToken(ctx, w.root, n.environment, "db", "shop"))(w)
	admitted := must(offering.Register(ctx, must(offering.Authenticate(granted.Secret))(w),
		model.Registration{ID: relationID, Name: "db", Origin: relationID}))(w)
	w.tokens["grantee"], w.tokens["consumer"] = granted, auth.Token{Kind: auth.KindOffer, Secret: admitted.Macaroon}

	n.checkpoint = must(checkpointdb.Take(ctx, w.db, env.ID, checkpointdb.Options{Cause: checkpointdb.OnRequest}))(w).ID
	must(w.client.RegisterCheckpoint(ctx, &adminv1.RegisterCheckpointRequest{Checkpoint: n.checkpoint, Name: n.registered}))(w)
	w.things = n
}

func (w *world) credentials(p persona) http.Header {
	if p.credential == noToken {
		return nil
	}
	// Each credential is offered in both ways, so each facade sees it as it would its own.
	token := w.tokens[p.name]
	return http.Header{"Authorization": {"Bearer " + token.String()}, "Reeve-Macaroon": {token.Secret}}
}

// contents is a digest of all but the audit trail.
func (w *world) contents() (digest string) {
	w.check(w.conn.QueryRow(w.Context(), w.digest).Scan(&digest))
	return digest
}

func (w *world) auditEntries() (count int) {
	w.check(w.conn.QueryRow(w.Context(), `SELECT count(*) FROM audit`).Scan(&count))
	return count
}
