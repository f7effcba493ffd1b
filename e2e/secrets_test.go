package e2e

import (
	"cmp"
	"crypto/rand"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/auth"
	"github.com/reeve/reeve/internal/postgres/postgrestest"
	"github.com/reeve/reeve/internal/seal"
	"github.com/reeve/reeve/internal/testprovider"
)

// wantHidden looks for a secret as it is, in hex, and in base64 at each alignment.
func wantHidden(t *testing.T, where, text, secret string) {
	t.Helper()
	forms := []string{secret}
	for skip := range 3 {
		whole := secret[skip:]
		forms = append(forms, base64.StdEncoding.EncodeToString([]byte(whole[:len(whole)/3*3])))
	}
	for _, form := range forms {
		for _, form := range []string{form, hex.EncodeToString([]byte(form))} {
			if at := strings.Index(text, form); at >= 0 {
				t.Errorf("the secret %q is in %s: %s", secret, where, text[max(0, at-200):at+len(form)])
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

func TestASecretIsShownAndStoredNowhere(t *testing.T) {
	s := newSite(t)
	database := postgrestest.URL(t)
	s.Controller("--database", database, "--log-level", "debug")
	s.Agent("default", "--log-level", "debug")
	s.Agent("web", "--log-level", "debug")
	s.Run("env", "create", "shop")
	s.Setenv("REEVE_ENV", "shop")
	s.Agent("default", "--log-level", "debug")
	s.Setenv("REEVE_ENV", "default")
	old, current, inline, token, pin := rand.Text(), rand.Text(), rand.Text(), rand.Text(), rand.Text()
	s.Write("site/dsn.tftpl", "postgres://app:${password}@db?key=${key}")
	s.Write("site/setup_override.tf", fmt.Sprintf(`provider "test" { token = %q }`, token))
	s.declare(fmt.Sprintf(`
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
  command     = "echo $DSN; echo using $DSN >&2"
  environment = { DSN = host_file.dsn.content }
  reeve { agent = "web" }
}
offer "db" {
  request_type = object({ pin = string })
  replies      = { for k, r in offer.db.requests : k => { dsn = host_file.dsn.content } }
}
resource "test_object" "pin" {
  for_each = offer.db.requests
  name     = "pin"
  value    = each.value.pin
}
output "dsn" {
  value     = host_exec.chatty.stdout
  sensitive = true
}`, inline))
	s.apply("--var", "password="+old).Exits(0)
	key, ok := strings.CutPrefix(s.Read("out/dsn"), "postgres://app:"+old+"@db?key=")
	if !ok {
		t.Fatalf("the file holds %q", s.Read("out/dsn"))
	}

	// The consumer's provider echoes what it was sent, and the offer's what the consumer sent.
	s.Write("shop/setup.tf", s.Read("site/setup.tf"))
	s.Write("shop/main.tf", `
variable "pin" { sensitive = true }
relation "db" {
  offer   = "default.db"
  request = { pin = var.pin }
}
resource "test_object" "app" {
  name  = "app"
  value = relation.db.reply.dsn
}`)
	s.ledger.Inject("app", testprovider.EchoSecret)
	s.ledger.Inject("pin", testprovider.EchoSecret)
	s.Run("offer", "grant", "default.db", "--to", "shop")
	s.Run("apply", "shop", "--yes", "--no-wait", "-e", "shop", "--var", "pin="+pin)
	for _, environment := range []string{"default", "shop"} {
		s.Eventually("the provider's echo in "+environment, func() bool {
			return strings.Contains(s.Run("resource", "list", "--json", "-e", environment), "Rejected")
		})
	}

	var pages strings.Builder
	var dumps string
	look := func() {
		for _, command := range []string{
			"status", "resource list", "action list", "workers",
			"resource show test_object.role", "resource show host_file.dsn", "resource show host_exec.chatty",
			"resource logs test_object.role", "resource logs host_file.dsn", "resource logs host_exec.chatty",
			"resource history test_object.role", "resource history host_file.dsn", "resource history host_exec.chatty",
			"resource show test_object.role --release 1", "release show 2", "release diff 1 2",
			"offer list", "relation list -e shop", "status -e shop", "resource show test_object.app -e shop", "action list -e shop",
			"resource logs test_object.app -e shop", "checkpoint create", "checkpoint create -e shop", "audit",
		} {
			s.Run(append(strings.Fields(command), "--json")...)
		}
		s.Run("output")
		for _, route := range []string{"/status", "/metrics"} {
			code, page := s.HTTP(route, s.Token(), "")
			same(t, "the status of "+route, code, http.StatusOK)
			pages.WriteString(page)
		}
		dumps += dump(t, database)
	}
	s.ledger.Inject("role", testprovider.EchoSecret)
	wantMatch(t, "the summary", s.apply("--var", "password="+current).Exits(1).Stdout, "Rejected")
	look()
	for _, name := range []string{"role", "pin", "app"} {
		s.ledger.Clear(name, testprovider.EchoSecret)
	}
	for _, environment := range []string{"default", "shop"} {
		s.Try("deploy", "-e", environment) // it only spares the backoff
		s.Run("wait", "-e", environment)
	}
	s.Eventually("the new password reaches the consumer", func() bool { return s.object("app").Value == s.Read("out/dsn") })
	same(t, "what the consumer sent", s.object("pin").Value, pin)
	same(t, "the file", s.Read("out/dsn"), "postgres://app:"+current+"@db?key="+key)
	look()
	pages.WriteString(crawl(t, strings.TrimSpace(s.Run("console"))))
	s.Run("backup", "reeve.backup")
	logFiles, err := filepath.Glob(s.Path("data/logs/*"))
	check(t, err)
	var logs string
	for _, path := range logFiles {
		logs += s.Read(path)
	}

	// What is searched does hold the places where a leak would be.
	wantMatch(t, "the database", dumps, "Rejected", `host_file\.dsn`, `shop\.db`)
	wantMatch(t, "the pages", pages.String(), "reeve_resources", "Rejected", `test_object\.app`, `\(sensitive\)`)
	wantMatch(t, "the log files", logs, "Rejected")
	for _, secret := range []string{old, current, inline, token, key, pin} {
		wantHidden(t, "what the processes printed", s.Transcript(), secret)
		wantHidden(t, "the pages", pages.String(), secret)
		wantHidden(t, "the log files", logs, secret)
		wantHidden(t, "the backup", s.Read("reeve.backup"), secret)
		wantHidden(t, "the database", dumps, secret)
	}
	same(t, "the output that was asked for", s.Run("output", "--raw", "dsn"), s.Read("out/dsn")+"\n")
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
