package e2e

import (
	"cmp"
	"crypto/rand"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"html"
	"io"
	"io/fs"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/internal/system/postgres"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

// wantHidden looks for secrets as they are and in lower case, in hex, and in base64 at each alignment.
func wantHidden(t *testing.T, where, text string, secrets ...string) {
	t.Helper()
	for _, secret := range secrets {
		forms := []string{secret, strings.ToLower(secret)}
		for skip := range 3 {
			whole := secret[skip:]
			forms = append(forms, base64.StdEncoding.EncodeToString([]byte(whole[:len(whole)/3*3])))
		}
		for _, form := range forms {
			for _, form := range []string{form, hex.EncodeToString([]byte(form))} {
				if at := strings.Index(text, form); at >= 0 {
					t.Errorf("the secret %q is in %s: %q", secret, where, text[max(0, at-200):at+len(form)])
				}
			}
		}
	}
}

// dump returns every row of every table as text, in which bytes are hex.
func dump(t *testing.T, url string) string {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	check(t, err)
	defer conn.Close(t.Context())
	query := func(sql string) []string {
		rows, _ := conn.Query(t.Context(), sql) // the rows have its error
		texts, err := pgx.CollectRows(rows, pgx.RowTo[string])
		check(t, err)
		return texts
	}
	var all []string
	for _, table := range query(`SELECT relid::regclass::text FROM pg_stat_user_tables`) {
		all = append(all, query(`SELECT whole::text FROM `+table+` whole`)...)
	}
	return strings.Join(all, "\n")
}

// crawl follows a sign-in link, and returns a page for each subject that the console's links lead to.
func crawl(t *testing.T, link string) string {
	t.Helper()
	jar, err := cookiejar.New(nil)
	check(t, err)
	browser := &http.Client{Jar: jar, Transport: &http.Transport{DisableKeepAlives: true}}
	start, err := url.Parse(link)
	check(t, err)
	anchor := regexp.MustCompile(`<a [^>]*href="([^"#]+)`)
	var pages strings.Builder
	seen := map[string]bool{}
	for queue := []*url.URL{start}; len(queue) > 0; queue = queue[1:] {
		response, err := browser.Get(queue[0].String())
		check(t, err)
		page, err := io.ReadAll(response.Body)
		check(t, cmp.Or(err, response.Body.Close()))
		pages.Write(page)
		for _, match := range anchor.FindAllSubmatch(page, -1) {
			next, err := response.Request.URL.Parse(html.UnescapeString(string(match[1])))
			check(t, err)
			// The filters of a list combine without end, and show no more than the whole list.
			subject := next.Path
			if !strings.HasSuffix(subject, "s") {
				subject = next.RequestURI()
			}
			if next.Host == start.Host && !seen[subject] {
				seen[subject], queue = true, append(queue, next)
			}
		}
	}
	return pages.String()
}

// secretSite passes a password through a template, a provider and its copies, commands, a process
// and an offer. Its one argument is a secret that stands in the source.
const secretSite = `
variable "password" { sensitive = true }
resource "test_object" "role" {
  name     = "role"
  value    = "password=${var.password}"
  secret   = %q
  password = var.password
}
resource "host_file" "dsn" {
  path    = "${var.out}/dsn"
  content = templatefile("${path.module}/dsn.tftpl", { password = var.password, key = test_object.role.key })
  reeve { agent = "web" }
}
resource "host_exec" "chatty" {
  command     = "echo $DSN; echo using $DSN >&2; echo $DSN | base64 -w0 >&2"
  environment = { DSN = host_file.dsn.content }
  reeve { agent = "web" }
}
resource "host_exec" "environment" { command = "env | grep CLOUD_" }
resource "host_process" "server" {
  command     = ["sh", "-c", "echo serving $DSN; exec sleep 1000"]
  environment = { DSN = host_file.dsn.content }
  reeve { agent = "web" }
}
resource "terraform_data" "copy" {
  input = { password = var.password }
  provisioner "local-exec" { command = "echo provisioning ${self.output.password}" }
}
resource "test_object" "reader" {
  name  = "reader"
  value = lower(terraform_data.copy.output.password)
}
offer "db" {
  request_type = object({ pin = string })
  replies      = { for k, r in offer.db.requests : k => { dsn = host_file.dsn.content, copy = terraform_data.copy.output } }
}
resource "test_object" "pin" {
  for_each = offer.db.requests
  name     = "pin"
  value    = each.value.pin
}
output "copy" { value = terraform_data.copy.output.password }
output "dsn" {
  value     = host_exec.chatty.stdout
  sensitive = true
}`

// secretErrors fails in a command and in an evaluation, each of which has the password at hand.
const secretErrors = `
resource "host_exec" "failing" {
  command     = "echo denied for $PASSWORD >&2; false"
  environment = { PASSWORD = terraform_data.copy.output.password }
}
resource "terraform_data" "unreadable" { input = tonumber(terraform_data.copy.output.password) }`

const secretShop = `
variable "pin" { sensitive = true }
relation "db" {
  offer   = "default.db"
  request = { pin = var.pin }
}
resource "test_object" "app" {
  name  = "app"
  value = relation.db.reply.dsn
  tags  = relation.db.reply.copy
}`

// lookAsViewer runs every command that shows an environment's values, and returns its pages. What
// the commands print is in the transcript.
func (s *site) lookAsViewer(environment string, commands ...string) (pages string) {
	s.t.Helper()
	run := func(args ...string) string {
		return s.Run(append(args, "-e", environment, "--token-file", "viewer.token")...)
	}
	for _, command := range append(commands, "status", "resource list", "action list", "output", "release show 1") {
		run(append(strings.Fields(command), "--json")...)
	}
	viewer := strings.TrimSpace(s.Read("viewer.token"))
	get := func(route, body string) {
		code, page := s.HTTP(route, viewer, body)
		same(s.t, "the status of "+route+" "+body, code, http.StatusOK)
		pages += page
	}
	get("/status?environment="+environment, "")
	get("/metrics", "")
	const api = "/reeve.admin.v1.AdminService/"
	get(api+"ListActions", fmt.Sprintf(`{"environment": %q, "with_logs": true}`, environment))
	for _, r := range rig.JSON[[]rig.Resource](s.Rig, "resource", "list", "-e", environment) {
		for _, method := range []string{"GetResource", "ListVersions"} {
			get(api+method, fmt.Sprintf(`{"environment": %q, "address": %q}`, environment, r.Address))
		}
	}
	return pages
}

func TestASecretIsShownAndStoredNowhere(t *testing.T) {
	s := newSite(t)
	inherited := rand.Text()
	s.Setenv("CLOUD_SECRET_ACCESS_KEY", inherited)
	servers := []*rig.Server{s.Controller("--log-level", "debug")}
	for _, environment := range []string{"shop", "prod", "default"} {
		if s.Setenv("REEVE_ENV", environment); environment != "default" {
			s.Run("env", "create", environment)
		}
		servers = append(servers, s.Agent("default", "--log-level", "debug"))
	}
	servers = append(servers, s.Agent("web", "--log-level", "debug"))
	s.Write("viewer.token", s.Run("user", "add", "vera"))
	s.Run("user", "grant", "vera", "viewer", "--all")

	old, current, promoted, pin, dotenv := rand.Text(), rand.Text(), rand.Text(), rand.Text(), rand.Text()
	inline, token := rand.Text(), rand.Text()
	s.Write("site/.gitignore", ".env")
	s.Write("site/.env", "KEY="+dotenv)
	s.Write("site/values.json", fmt.Sprintf(`{"password": %q}`, old))
	s.Write("site/dsn.tftpl", "postgres://app:${password}@db?key=${key}")
	s.Write("site/setup_override.tf", fmt.Sprintf(`provider "test" { token = %q }`, token))
	s.declare(fmt.Sprintf(secretSite, inline))
	s.apply("--var-file", "site/values.json").Exits(0)
	key, ok := strings.CutPrefix(s.Read("out/dsn"), "postgres://app:"+old+"@db?key=")
	if !ok {
		t.Fatalf("the file holds %q", s.Read("out/dsn"))
	}
	first := strings.TrimSpace(s.Run("checkpoint", "create"))

	// The consumer's provider echoes what it was sent, and the offer's what the consumer sent.
	s.Write("shop/setup.tf", s.Read("site/setup.tf"))
	s.Write("shop/main.tf", secretShop)
	s.ledger.Inject("app", testprovider.EchoSecret)
	s.ledger.Inject("pin", testprovider.EchoSecret)
	s.Run("offer", "grant", "default.db", "--to", "shop")
	s.Run("apply", "shop", "--yes", "--no-wait", "-e", "shop", "--var", "pin="+pin)
	for _, environment := range []string{"default", "shop"} {
		s.Eventually("the provider's echo in "+environment, func() bool {
			return strings.Contains(s.Run("resource", "list", "--json", "-e", environment), "Rejected")
		})
	}

	// A new password meets a provider, a command and an expression that fail.
	s.Write("site/values.json", fmt.Sprintf(`{"password": %q}`, current))
	s.Write("site/errors.tf", secretErrors)
	s.ledger.Inject("role", testprovider.EchoSecret)
	wantMatch(t, "the summary", s.apply("--var-file", "site/values.json").Exits(1).Stdout, "Rejected", "host_exec.failing", "Invalid function argument")
	pages := s.lookAsViewer("default") + s.lookAsViewer("shop")
	for _, name := range []string{"role", "pin", "app"} {
		s.ledger.Clear(name, testprovider.EchoSecret)
	}
	check(t, os.Remove(s.Path("site/errors.tf")))
	s.Run("plan", "site", "--var-file", "site/values.json", "--out", "next.plan")
	s.Try("deploy", "-e", "shop") // it only spares the backoff
	s.Run("apply", "next.plan")
	s.Eventually("the new password reaches the consumer", func() bool { return s.object("app").Value == s.Read("out/dsn") })
	same(t, "what the consumer sent", s.object("pin").Value, pin)
	same(t, "what the copy's reader got", s.object("reader").Value, strings.ToLower(current))

	// A repair overwrites an edit that still holds the password.
	dsn := "postgres://app:" + current + "@db?key=" + key
	s.Write("out/dsn", dsn+"&edited")
	s.Run("repair", "host_file.dsn")
	same(t, "the file", s.Read("out/dsn"), dsn)

	// What is promoted has its own password, and no agent for the host resources.
	s.Exits(3, "apply", "--checkpoint", first, "-e", "prod", "--yes", "--var", "password="+promoted)
	same(t, "the number of roles", len(s.ledger.Named("role")), 2)

	s.Run("checkpoint", "create")
	s.Run("rollback", "1", "--out", "back.plan")
	pages += s.lookAsViewer("default", "workers", "offer list", "release diff 1 3", "resource show test_object.role --release 1",
		"resource logs host_exec.chatty", "checkpoint show "+first)
	pages += s.lookAsViewer("shop", "relation list") + s.lookAsViewer("prod")
	pages += crawl(t, strings.TrimSpace(s.Run("console", "--token-file", "viewer.token")))
	s.Run("audit", "--json")
	s.Run("backup", "reeve.backup")
	rows, printed := dump(t, postgres.URL(s.Path("data/postgres"))), s.Transcript()
	same(t, "the output that was asked for", s.Run("output", "--raw", "copy"), current)

	// What is searched does hold the places where a leak would be.
	wantMatch(t, "the database", rows, "Rejected", `host_file\.dsn`, `shop\.db`)
	wantMatch(t, "the pages", pages, "reeve_resources", "Rejected", `test_object\.app`, `denied for \(sensitive\)`, `ACCESS_KEY=\(sensitive\)`)
	wantMatch(t, "the log file", s.Read("data/logs/default.log"), "Rejected")
	given := []string{old, current, promoted, pin, dotenv, inherited, key}
	all := append([]string{inline, token}, given...)
	wantHidden(t, "what the commands printed", printed, all...)
	wantHidden(t, "the pages", pages, all...)
	wantHidden(t, "the database", rows, all...)

	for _, server := range slices.Backward(servers) {
		server.Stop()
		wantHidden(t, "the log of "+server.String(), server.Log(), all...)
	}
	var searched []string
	check(t, fs.WalkDir(os.DirFS(s.Path(".")), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name == "site" || name == "out": // what was given, and what was asked for
			return fs.SkipDir
		case path.Ext(name) == ".tf": // the agent named default has the release's source
			wantHidden(t, name, s.Read(name), given...)
		case entry.Type().IsRegular():
			wantHidden(t, name, s.Read(name), all...)
			searched = append(searched, name)
		}
		return nil
	}))
	wantMatch(t, "the files that were searched", strings.Join(searched, "\n"), `pg_wal/0`, `journal\.db`, `processes/`, `dsn\.tftpl`, `back\.plan`)
}

func TestAWrongTokenGetsNothing(t *testing.T) {
	s := newSite(t)
	s.controller()
	s.Agent("default")
	s.declare(`
resource "test_object" "confidential" { name = "a" }
output "name" { value = "confidential" }`)
	s.apply().Exits(0)

	altered := func(text string) string {
		token, err := auth.ParseToken(text)
		check(t, err)
		token.Secret = rand.Text()
		return token.String()
	}
	join := strings.TrimSpace(s.Run("agent", "token", "web"))
	for name, token := range map[string]string{
		"a token with another secret": altered(s.Token()),
		"a join token":                join,
		"an agent's own token":        strings.TrimSpace(s.Read("agent1-default/agent.token")),
	} {
		s.Write("wrong.token", token)
		for _, command := range []string{"status", "output", "resource list", "agent token web", "apply site --yes", "destroy --yes", "workers restart env"} {
			result := s.Exits(1, append(strings.Fields(command), "--token-file", "wrong.token")...)
			same(t, "what "+command+" printed for "+name, result.Stdout, "")
			wantMatch(t, "the refusal of "+name, result.Stderr, "token")
		}
		// The command line may refuse by itself, so ask the controller too.
		for path, body := range map[string]string{"/status": "", "/reeve.admin.v1.AdminService/ListResources": `{"environment": "default"}`} {
			code, answer := s.HTTP(path, token, body)
			if code != http.StatusUnauthorized || strings.Contains(answer, "confidential") {
				t.Errorf("%s answers %s with %d: %s", path, name, code, answer)
			}
		}
	}
	for _, token := range []string{altered(join), s.Token()} {
		s.Write("wrong.token", token)
		wantMatch(t, "the agent's refusal", s.Exits(1, "agent", "run", "--data", "stranger", "--name", "web", "--token-file", "wrong.token").Stderr, "token")
	}

	wantMatch(t, "the next release", s.apply().Exits(0).Stdout, `^Release 2 deployed`)
	same(t, "whether the stranger got in", s.Connected("web"), false)
	same(t, "the restarts of env", s.Workers()["env"].Restarts, 0)
	s.wantChanges("create a")
}

func TestAWrongOrMissingKeyStopsTheStart(t *testing.T) {
	s := newSite(t)
	dev := s.Dev()
	s.declare(pair)
	s.apply().Exits(0)
	dev.Stop()

	key := s.Read("data/master.key")
	refused := func(pattern string) {
		t.Helper()
		wantMatch(t, "the refusal", s.Exits(1, "dev").Stderr, `master\.key`, pattern)
	}
	check(t, os.Remove(s.Path("data/master.key")))
	refused("does not exist")
	same(t, "whether a new key was made", s.Exists("data/master.key"), false)
	_, err := seal.EnsureKeyFile(s.Path("data/master.key"))
	check(t, err)
	refused("wrong key")
	s.Write("data/master.key", key[:len(key)/2])
	refused("not a key file")

	s.Write("data/master.key", key)
	dev.Restart()
	s.apply().Exits(0)
	wantPair(s)
}
