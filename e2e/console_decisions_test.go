package e2e

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/reeve/reeve/e2e/internal/browser"
	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/testkit/testopa"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

// decisionsTest is one browser in front of two controllers behind a TLS proxy, which takes turns between them.
// Its steps build on each other.
type decisionsTest struct {
	*consoleTest
	site   *site
	issuer *issuer
}

const decisionsSecret = "hunter2-and-more"

func TestDecidingInTheConsole(t *testing.T) {
	s := newSite(t)
	cluster := newSSOTest(t, s.Rig)
	s.Setenv("REEVE_DATA", s.Path("one"))
	s.Setenv("TF_VAR_password", decisionsSecret)
	d := &decisionsTest{consoleTest: &consoleTest{Rig: s.Rig, Browser: browser.New(t), t: t, base: cluster.proxy.URL}, site: s, issuer: cluster.issuer}
	s.Agent("default")
	s.declare(`variable "password" { sensitive = true }`)

	d.signInWithNoTerminal()
	d.undoOnlyTheDriftThatWasShown()
	d.creditTheReleaseThatAsked()
	d.rollBackThroughAPlan()
	d.approveADirectoryWithItsFiles()
	d.cancelResolveAndUntaint()
	d.reviewAProposal()
	d.lookAsAPlannerAndAViewer()
	d.changeASettingAndTestAWebhook()
	d.findOnesWayInALargeGraph()
}

// release writes one file of the configuration, and releases all of that without waiting.
func (d *decisionsTest) release(name, content string, args ...string) {
	d.t.Helper()
	d.Write("site/"+name+".tf", content)
	d.site.apply(append(args, "--no-wait")...).Exits(0)
}

func (d *decisionsTest) signInWithNoTerminal() {
	d.Write("secret.txt", d.issuer.secret)
	d.Run("sso", "set", "company", d.issuer.peopleURL, "--client-id", d.issuer.clientID, "--client-secret-file", "secret.txt", "--scope", "groups")
	d.Run("sso", "grant", "company", "admin", "--group", "platform", "--all")
	alice := d.issuer.account("alice", "alice")
	d.issuer.setGroup("platform", alice)

	d.Open(d.base + "/inbox")
	d.Screenshot("sign-in")
	// Vault's own sign-in page is not in every build, so the test does what that does.
	d.Use("a", "Sign in with company")
	d.Open(d.issuer.authorize(alice, try(url.Parse(d.LeftFor("/authorize"))).in(d.t)))
	d.See("main", "All that waits for alice", "Nothing waits for you")
}

const certificates = `
variable "note" { default = "one" }
resource "host_file" "cert" {
  for_each = { "*.example.com" = "any", "www.example.com" = "www" }
  path     = "${var.out}/${each.value}"
  content  = "name ${each.key}\n${var.note}\n"
}
resource "host_file" "key" {
  path    = "${var.out}/key"
  content = var.password
}
output "note" { value = var.note }
output "key" {
  value     = var.password
  sensitive = true
}`

func (d *decisionsTest) undoOnlyTheDriftThatWasShown() {
	d.Run("env", "set", "drift=report")
	d.release("certificates", certificates+`
resource "test_object" "db" {
  name  = "db"
  value = "small"
}`)
	d.Run("wait")
	d.Write("out/any", "name *.example.com\nby hand\n")
	d.Write("out/www", "defaced")
	d.Write("out/key", "guessed")
	d.Use("main a", "3 resources drifted")
	d.See("li.card", `"*.example.com"`, "Last read", "− by hand", "+ one")
	d.Screenshot("drifted")

	d.t.Log("a key with a * names one resource, and no pattern")
	wildcard := url.QueryEscape(`host_file.cert["*.example.com"]`)
	d.visit("/env/default/drifted?address=" + wildcard)
	same(d.t, "the resources shown", d.Count("li.card"), 1)
	d.visit("/env/default/resource?address=" + wildcard)
	same(d.t, "the actions shown", d.Count("#actions details"), 1)
	same(d.t, "the lines of a list", len(rig.JSON[[]rig.Resource](d.Rig, "resource", "list", `host_file.cert["*.example.com"]`)), 1)
	same(d.t, "those of a glob", len(rig.JSON[[]rig.Resource](d.Rig, "resource", "list", `host_file.cert["*.com"]`)), 2)

	d.t.Log("the file changes again after its page was made")
	shown := browser.Eval[string](d.Browser, `document.querySelector("[name=shown]").value`)
	d.Write("out/any", "name *.example.com\nagain\n")
	d.See("#decide", "− again")
	d.Screenshot("resource-drifted")
	same(d.t, "the answer to the old form", d.post("do", url.Values{"verb": {"undo"}, "shown": {shown}}), http.StatusConflict)
	d.Use("#decide button", "Undo drift")
	d.See("#standing", "deployed")
	same(d.t, "the files", d.Read("out/any")+d.Read("out/www"), "name *.example.com\none\ndefaced")

	d.t.Log("a provider's object is read again when asked")
	db := d.site.object("db")
	db.Value = "large"
	d.site.ledger.Put(db)
	d.visit("/env/default/")
	d.Use("button", "Check all")
	d.Use("a", "Review drift")
	d.See("li.card", "test_object.db", `"large"`)
	db.Value = "huge"
	d.site.ledger.Put(db)
	d.Use(`[aria-label="Read again test_object.db"]`)
	d.See("li.card", "test_object.db", `"huge"`)
	d.wantNoSecret("/env/default/drifted")
	d.Use("button", "Undo these 3")
	d.See("main", "Nothing has drifted")
	d.Run("wait")
	same(d.t, "the object and the key", d.site.object("db").Value+d.Read("out/key"), "small"+decisionsSecret)
}

func (d *decisionsTest) wantNoSecret(paths ...string) {
	d.t.Helper()
	for _, path := range paths {
		if strings.Contains(d.fetch(path), decisionsSecret[:7]) {
			d.t.Errorf("%s shows a secret", path)
		}
	}
}

func (d *decisionsTest) addUser(name, role string) (tokenFile string) {
	d.Write(name+".token", d.Run("user", "add", name))
	d.Run("user", "grant", name, role, "-e", "default")
	return "--token-file=" + name + ".token"
}

func (d *decisionsTest) creditTheReleaseThatAsked() {
	bob := d.addUser("bob", "operator")
	d.Run("env", "halt", bob)
	d.Write("site/terraform.tfvars", "note = \"two\"\npassword = \""+decisionsSecret+"-rotated\"")
	d.release("extra", `resource "test_object" "extra" { name = "extra" }`, bob)
	d.release("comment", "# only a comment\n")
	d.Resize(360, 740)
	d.visit("/env/default/releases")
	d.See("header .status", "halted")
	d.See("#halted", "Halted by bob")
	d.Resize(1280, 900)
	d.Run("env", "resume")
	d.Run("wait")

	d.visit("/env/default/")
	d.See("#changed li", "test_object.extra", "release 2 by bob")
	d.visit("/env/default/resource?address=host_file.key")
	d.See("#history summary", "updated", "Release 2")
	wantMatch(d.t, "the history", d.Run("resource", "history", "test_object.extra"), "was created because of release 2")
	d.visit("/env/default/release?number=3")
	d.See("#totals", "No change")
	d.Use("a", "Previous release")
	d.See("#totals", "3 updated", "1 created")
	d.Screenshot("release")
	d.Use("a", "See the difference")
	d.See("#variables", `+ note = "two"`, "password = (sensitive)")
	d.See("#files", "extra.tf", `+ resource "test_object" "extra"`)
	d.Screenshot("files")
	d.visit("/env/default/outputs")
	d.See("#output-note", "two")
	d.See("#output-key", "(sensitive)")
	d.Screenshot("outputs")
}

func (d *decisionsTest) rollBackThroughAPlan() {
	d.visit("/env/default/release?number=1")
	d.Use("button", "Plan a rollback")
	d.See("h1", "Proposal 1", "rollback to release 1")
	d.See("#plan", "1 to destroy", "3 to change", "password goes back")
	d.See("#plan details:first-child", "test_object.extra")
	d.Screenshot("proposal-rollback")
	d.site.object("extra")
	d.Use("button", "Approve")
	d.Until(`asked.includes("destroy 1 object")`)
	d.See("#standing", "applied", "Release 4")
	d.Run("wait")
	same(d.t, "the object and the key", fmt.Sprint(len(d.site.ledger.Named("extra")), d.Read("out/key")), "0"+decisionsSecret)
	d.Write("site/terraform.tfvars", "")
	d.Write("site/extra.tf", "")
}

func (d *decisionsTest) approveADirectoryWithItsFiles() {
	d.Run("env", "set", "destroy_limit=0")
	d.Run("agent", "label", "default", "role=web")
	d.release("tenants", `
data "reeve_agents" "web" { labels = { role = "web" } }
resource "host_directory" "home" {
  for_each = data.reeve_agents.web.names
  path     = "${var.out}/home"
}
resource "host_file" "page" {
  for_each = host_directory.home
  path     = "${each.value.path}/page"
  content  = "hello"
}`)
	d.Run("wait")
	d.Run("agent", "label", "default", "role-")
	const home, page = `host_directory.home["default"]`, `host_file.page["default"]`
	d.visit("/env/default/held?address=host_directory.home")
	d.See(".blockers", "It cannot go before", page)
	d.See("button", "Approve these 2")
	d.Screenshot("held-directory")
	d.Use(fmt.Sprintf(`[aria-label='Read again %s']`, page))
	d.Eventually("it was read", func() bool {
		return strings.Contains(d.Run("action", "list", "--kind", "read", "--status", "deployed"), page)
	})
	d.Use(fmt.Sprintf(`[aria-label='Approve %s']`, home))
	d.See("#notice", "still waits for "+page+", which is held")
	d.visit("/env/default/resource?address=" + url.QueryEscape(home))
	d.See("#why", "pending", "It cannot go before", page)
	d.Use("a", "Review them together")
	d.Use("button", "Approve")
	d.Eventually("the directory is gone", func() bool { return !d.Exists("out/home") })
}

func (d *decisionsTest) cancelResolveAndUntaint() {
	ledger := d.site.ledger
	ledger.Inject("made", testprovider.PanicAfter)
	d.release("made", `resource "test_object" "made" { name = "made" }`)
	d.visit("/inbox")
	d.Use("main a", "1 resource uncertain")
	d.Use("tbody a", "test_object.made")
	d.See("#create", "made")
	d.Screenshot("resource-uncertain")
	ledger.Clear("made", testprovider.PanicAfter)
	d.Focus("#decide [name=text]")
	d.Press(" " + d.site.object("made").ID + "\r")
	d.See("#standing", "deployed")

	ledger.Inject("unmade", testprovider.Panic)
	d.release("unmade", `resource "test_object" "unmade" { name = "unmade" }`)
	d.visit("/env/default/resource?address=test_object.unmade")
	d.See("#standing", "uncertain")
	ledger.Clear("unmade", testprovider.Panic)
	d.Use("button", "It made nothing")
	d.See("#standing", "deployed")

	ledger.Inject("half", testprovider.FailPartly)
	d.release("half", `
resource "test_object" "half" { name = "half" }
resource "host_exec" "stuck" { command = "test -e ${var.out}/go || exec sleep 3600" }`)
	d.visit("/env/default/resource?address=test_object.half")
	d.See("#standing", "held", "tainted")
	d.Screenshot("resource-tainted")
	half := d.site.object("half").ID
	ledger.Clear("half", testprovider.FailPartly)
	d.Use("button", "Untaint")
	d.See("#standing", "deployed")
	same(d.t, "the object", d.site.object("half").ID, half)
	d.site.object("made")
	d.site.object("unmade")

	d.Press("go")
	d.Use("#running button", "Cancel")
	d.See("#wrong", "host_exec.stuck", "cancelled by alice")
	d.Write("out/go", "")
	d.Use("#wrong button", "Retry")
	d.See("#verdict", "Everything is as declared")
}

func (d *decisionsTest) reviewAProposal() {
	offer := func(port int) string { return fmt.Sprintf(`offer "db" { data = { port = %d } }`, port) }
	d.release("offer", offer(5432))
	d.Run("env", "create", "shop")
	d.Write("shop.token", d.Run("agent", "token", "default", "-e", "shop"))
	d.Start("agent", "run", "--data", "shop-agent", "--token-file", "shop.token").AwaitLog("connected to")
	d.Run("offer", "grant", "default.db", "--to", "shop")
	d.Write("shop/main.tf", `
variable "out" {}
relation "db" { offer = "default.db" }
resource "host_file" "dsn" {
  path    = "${var.out}/dsn"
  content = "db:${relation.db.data.port}"
}`)
	d.Run("apply", "shop", "--yes", "--no-wait", "-e", "shop")
	d.Eventually("the consumer has its file", func() bool { return d.Exists("out/dsn") })
	policy := testopa.Start(d.t, `package main
deny contains "never" if false
warn contains "it is late" if data.late
warn contains "an object goes" if "delete" in input.resource_changes[_].change.actions`)
	d.Run("env", "set", "approvals=1", "policy_url="+policy)

	pat := d.addUser("pat", "planner")
	d.Write("site/offer.tf", offer(6432))
	d.Write("site/made.tf", "")
	d.Run("plan", "site", "--propose", "-m", "Move the port", pat)
	d.Run("plan", "site", "--propose", "-m", "The same again "+markup, pat)
	testopa.Set(d.t, policy, "late") // so that the policy has a warning which the plans lack
	d.visit("/inbox")
	d.See("#proposal-default-3", "The same again", "0 of 1 approval")
	d.Screenshot("inbox")
	d.Use("main a", "The same again")
	d.See("h1", markup)
	d.isSound("a proposal")
	d.Focus("textarea")
	d.Press("It is a repeat.")
	d.Use("button", "Reject")
	d.See("#reviews", "rejected", "alice", "It is a repeat.")

	d.Press("gi")
	d.Use("main a", "Move the port")
	d.See("#policy", "allowed", "it is late")
	if n := strings.Count(d.Text("main"), "an object goes"); n != 1 {
		d.t.Errorf("the policy's warning is shown %d times, want once", n)
	}
	d.See("#consumers", "shop", "1 to change", "host_file.dsn", `"db:6432"`)
	d.Screenshot("proposal")
	d.Use("a", "See the difference")
	d.See("#files", "offer.tf", "+ "+offer(6432))
	d.Use("a", "Back to proposal 2")
	d.Focus("textarea")
	d.Press(markup)
	d.Use("button", "Approve")
	d.See("#reviews", "approved", "alice", markup)
	d.Eventually("the consumer has the new port", func() bool { return d.Read("out/dsn") == "db:6432" })
	d.Press("gp")
	d.See("#proposal-2", "applied")
	d.Screenshot("proposals")
}

// signInAs uses a link, as someone with a token does.
func (d *decisionsTest) signInAs(user string) {
	d.Open(d.link("--token-file=" + user + ".token"))
	d.See("header", "Sign out "+user)
}

func (d *decisionsTest) lookAsAPlannerAndAViewer() {
	d.addUser("vera", "viewer")
	d.Write("site/terraform.tfvars", `password = "`+decisionsSecret+`-proposed"`)
	d.Write("site/offer.tf", `offer "db" { data = { port = 1 } }`)
	d.Run("plan", "site", "--propose", "--token-file=pat.token")
	d.Write("out/key", "guessed")
	d.site.ledger.Remove(d.site.object("db"))
	d.Run("env", "set", "drift=repair", "--propose", "--token-file=one/admin.token")
	d.Try("repair", "test_object.db")
	d.AwaitStatus("test_object.db", "held")
	d.AwaitStatus("host_file.key", "drifted")

	var pages []string
	for _, page := range []string{
		"", "resources", "resource?address=host_file.key", "resource?address=test_object.db", "held", "drifted", "graph", "proposals", "proposal?number=4",
		"proposal?number=5", "policy?number=4", "consumers?number=4", "releases", "release?number=2", "release?number=2&show=changes", "actions", "logs", "logs.txt",
		"outputs", "agents", "agent?name=default", "relations", "checkpoints", "settings",
	} {
		pages = append(pages, "/env/default/"+page)
	}
	pages = append(pages, "/", "/inbox", "/workers")
	// What a planner is offered all makes or withdraws a proposal.
	for user, offered := range map[string][]string{"vera": nil, "pat": {"approve", "reject-proposal", "replan-proposal", "roll-back"}} {
		d.signInAs(user)
		d.wantNoSecret(pages...)
		verbs := map[string]bool{}
		for _, path := range pages {
			page := d.fetch(path)
			for _, match := range offeredVerb.FindAllStringSubmatch(page, -1) {
				verbs[match[1]] = true
			}
			if strings.Contains(page, `href="files?`) || strings.Contains(page, `href="/audit`) || strings.Contains(page, "db:1") {
				d.t.Errorf("%s leads %s where they may not go", path, user)
			}
		}
		same(d.t, "what "+user+" is offered", slices.Sorted(maps.Keys(verbs)), offered)
		for _, path := range []string{"/env/default/files?release=2", "/env/default/files?proposal=4", "/audit"} {
			d.Open(d.base + path)
			d.See("h1", "Not allowed")
		}
		d.visit("/env/default/proposal?number=4")
		d.See("#consumers", "1 environment in which you may not plan")
	}
	d.signInAs("pat")
	d.visit("/inbox")
	d.See("#own", "Proposal 4")
	d.Open(d.link())
}

var offeredVerb = regexp.MustCompile(`name="verb" value="([^"]+)"`)

func (d *decisionsTest) changeASettingAndTestAWebhook() {
	var posts atomic.Int32
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); strings.Contains(string(body), "test") {
			posts.Add(1)
		}
	}))
	defer receiver.Close()
	d.Run("webhook", "add", "chat", receiver.URL+"/"+decisionsSecret)
	d.visit("/env/default/settings")
	d.Use("#webhook-chat button", "Test")
	d.See("#notice", "took the message")
	same(d.t, "whether it came", posts.Load() > 0, true)
	d.wantNoSecret("/env/default/settings", "/audit")
	d.Screenshot("settings")
	d.Run("webhook", "remove", "chat")

	d.Focus("#settings select")
	d.Press("approvals\t0\r")
	d.See("#plan", `set approvals="0"`)
	same(d.t, "what its author is offered", d.Text("#reviews .buttons"), "Reject")
	d.signInAs("bob")
	d.visit("/env/default/proposal?number=6")
	d.Use("button", "Approve")
	d.See("#standing", "applied")
	d.Open(d.link())
	d.visit("/audit?actor=bob")
	d.See("tbody tr", "ApproveProposal", "ok", "number=6")
	d.visit("/audit")
	d.Screenshot("audit")
}

// findOnesWayInALargeGraph draws an environment with no agent, in which all waits.
func (d *decisionsTest) findOnesWayInALargeGraph() {
	var tree, chain strings.Builder
	for i := range 400 {
		fmt.Fprintf(&tree, "resource \"terraform_data\" \"n%d\" {\n count = 5\n", i)
		if i > 0 {
			fmt.Fprintf(&tree, " input = terraform_data.n%d[0].id\n", (i-1)/3)
		}
		tree.WriteString("}\n")
	}
	chain.WriteString(`resource "terraform_data" "c0" {}` + "\n")
	for i := range 69 {
		fmt.Fprintf(&chain, "resource \"terraform_data\" \"c%d\" { input = terraform_data.c%d.id }\n", i+1, i/2)
	}
	d.Write("large/main.tf", tree.String()+`module "small" { source = "./small" }`)
	d.Write("large/small/main.tf", chain.String())
	d.Run("env", "create", "large")
	d.Run("apply", "large", "--yes", "--no-wait", "-e", "large")

	const inView = `[...document.querySelectorAll(".box")].filter(box => {
		const [b, c] = [box, document.querySelector("#canvas")].map(e => e.getBoundingClientRect());
		return b.left >= c.left && b.right <= c.right && b.top >= c.top && b.bottom <= c.bottom;
	}).length`
	d.visit("/env/large/graph?by=block")
	d.See("main", "2,070 resources")
	d.Until(inView + " === 200")
	d.Screenshot("graph-large")
	d.Press("++++")
	d.Until(inView + " < 200")
	d.Use("button", "Fit")
	d.Until(inView + " === 200")
	d.Press("/\bN399\r")
	d.See(".box.found", "n399")
	d.Until(inView + " === 2")
	d.Screenshot("graph-search")

	d.visit("/env/large/graph?in=module.small")
	d.Until(inView + ` === 70 && document.querySelectorAll(".wire").length === 69`)
	d.Screenshot("graph-module")
	d.Use("a.count", "70 pending")
	d.See(".chips", "70 in all")
}
