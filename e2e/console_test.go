package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/reeve/reeve/e2e/internal/browser"
	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
)

func TestConsole(t *testing.T) {
	t.Parallel()
	c := &consoleTest{Rig: rig.New(t), t: t}
	database := postgrestest.URL(t)
	c.dev = c.Dev("--database", database)
	c.Browser = browser.New(t)

	c.signInOnce()
	c.watchADeployFail()
	c.traceTheFailure()
	c.lookAsAViewer()
	c.refuseOtherSites()
	c.retryTheCause()
	c.filterAndPage()
	c.pauseAndRepair()
	c.approveOnlyWhatWasShown()
	c.visitEveryPage()
	c.outliveARestart()
	c.useAnotherController(database)
	c.signOut()
}

func (c *consoleTest) signInOnce() {
	printed := regexp.MustCompile(`(http://\S+)/sign-in\S+`)
	c.dev.AwaitLog(printed.String())
	match := printed.FindStringSubmatch(c.dev.Log())
	link := match[0]
	c.base = match[1]

	c.Open(c.base)
	c.See("main", "not signed in", "reeve console")
	c.answers(http.StatusOK, http.MethodHead, link)
	c.Open(link)
	c.See("#env-default", "Nothing has been released yet")
	c.answers(http.StatusUnauthorized, http.MethodGet, link)
	c.Open(link) // by the browser that spent it
	c.See("#env-default")
	if cookies := browser.Eval[string](c.Browser, "document.cookie"); cookies != "" {
		c.t.Errorf("a script can read the cookie %s", cookies)
	}

	response := c.request(http.MethodGet, c.link()) //nolint:bodyclose // request has
	cookie := response.Cookies()[0]
	c.answers(http.StatusOK, http.MethodGet, c.base, "Cookie", cookie.Name+"="+cookie.Value)
	c.answers(http.StatusUnauthorized, http.MethodGet, c.base+"/status", "Cookie", cookie.Name+"="+cookie.Value)
	c.answers(http.StatusUnauthorized, http.MethodGet, c.base+"/status", "Authorization", "Bearer "+cookie.Value)
	if policy := response.Header.Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		c.t.Errorf("the policy is %q", policy)
	}

	// An environment that is made after the page was opened is watched too.
	c.See("[data-live]")
	c.Run("env", "create", "platform")
	c.See("#env-platform", "empty")
	c.Run("env", "halt", "-e", "platform")
	c.See("#env-platform", "halted")
	c.visit("/env/platform/")
	c.Use("button", "Resume")
	c.See("#verdict", "Nothing has been released yet")
}

func (c *consoleTest) watchADeployFail() {
	c.visit("/env/default/")
	c.See("#verdict", "Nothing has been released yet")
	c.Screenshot("overview-empty")
	c.Write("site/main.tf", consoleSite)
	c.apply("--message", markup+"\u202e")
	c.See("#verdict", "Deploying: 2 of 124 resources done", "1 deploying", "121 pending")
	c.See("#running", "host_exec.migrate", markup)
	c.See("#releases", markup+`\u202e`)
	c.Write("out/go", "")
	c.See("#verdict", "1 resource has failed", "121 more held up")
	c.See("#wrong .log", "stdout: the disk is full")
	c.Screenshot("overview-failing")

	c.t.Log("while it is tried again, its error and its log stay")
	check(c.t, os.Remove(c.Path("out/go")))
	c.See("#wrong", "being tried again", "exit status 3", "the disk is full")
	c.See("#verdict", "1 resource has failed")
	c.Until("window.neverReloaded")
	c.Screenshot("overview-busy")
	c.visit("/env/default/resource?address=host_file.app")
	c.See("#chain .root", "host_exec.migrate", "being tried again", "exit status 3", "the disk is full")
	c.Screenshot("resource-chain")
	c.Write("out/go", "")
}

func (c *consoleTest) traceTheFailure() {
	c.Press("gg")
	c.See(".box.bad", "migrate", "failed")
	c.See(".box.good", "conf", "deployed")
	if boxes, wires := c.Count(".box"), c.Count(".wire"); boxes != 5 || wires != 3 {
		c.t.Errorf("the graph has %d boxes and %d wires", boxes, wires)
	}
	c.Screenshot("graph")
	c.Use(".box", "copy", "120 skipped")
	c.See("tbody", "host_file.copy[0]")
	c.Press("jjjk\r")
	c.See("h1", "host_file.copy[1]")
	c.See("#chain li:nth-child(2)", "host_file.app", "skipped")
	c.See("#chain li:nth-child(3)", "host_exec.migrate", "root cause", "the disk is full")
}

var consolePages = []string{
	"/", "/workers", "/env/default/", "/env/default/resources", "/env/default/graph", "/env/default/releases",
	"/env/default/release?number=1", "/env/default/actions", "/env/default/agents", "/env/default/relations",
	"/env/default/checkpoints", "/env/default/held", "/env/default/resource?address=host_exec.migrate",
	"/env/default/resource?address=host_file.app", "/env/default/resource?address=host_file.key",
	"/inbox", "/env/default/drifted", "/env/default/proposals", "/env/default/logs", "/env/default/logs.txt", "/env/default/outputs",
	"/env/default/agent?name=default", "/env/default/settings",
}

func (c *consoleTest) lookAsAViewer() {
	c.Write("vera.token", c.Run("user", "add", "vera"))
	c.Run("user", "grant", "vera", "viewer", "-e", "default")
	c.Open(c.link("--token-file", "vera.token", "-e", "default"))
	c.See("#verdict", "1 resource has failed")
	for _, path := range consolePages {
		if page := c.fetch(path); strings.Count(page, `method="post"`) != strings.Count(page, `action="/sign-out"`) {
			c.t.Errorf("%s offers a viewer more than to sign out", path)
		}
	}
	if strings.Contains(c.fetch("/")+c.fetch("/workers"), "platform") || c.post("/env/platform/do", url.Values{"verb": {"halt"}}) != http.StatusNotFound {
		c.t.Error("a viewer learns of an environment without a role in it")
	}
	for _, form := range []url.Values{
		{"verb": {"retry"}}, {"verb": {"repair"}}, {"verb": {"pause"}}, {"verb": {"resume"}}, {"verb": {"approve"}}, {"verb": {"halt"}},
		{"verb": {"read"}}, {"verb": {"undo"}}, {"verb": {"resolve-retry"}}, {"verb": {"resolve-import"}}, {"verb": {"untaint"}}, {"verb": {"cancel"}},
		{"verb": {"roll-back"}, "target": {"1"}}, {"verb": {"approve-proposal"}, "target": {"1"}, "revision": {"1"}}, {"verb": {"test-webhook"}},
		{"verb": {"reject-proposal"}, "target": {"1"}}, {"verb": {"replan-proposal"}, "target": {"1"}}, {"verb": {"allow-pull"}, "target": {"1"}},
		{"verb": {"set"}, "target": {"drift"}, "text": {"report"}},
		{"verb": {"resume-environment"}}, {"verb": {"pause-agent"}, "target": {"default"}}, {"verb": {"resume-agent"}, "target": {"default"}},
	} {
		if status := c.post("do", form); status != http.StatusForbidden {
			c.t.Errorf("a viewer's %v is answered with %d", form, status)
		}
	}
	if status := c.post("/do", url.Values{"verb": {"restart"}, "target": {"watchers"}}); status != http.StatusForbidden {
		c.t.Errorf("a viewer's restart is answered with %d", status)
	}

	unused := c.link("--token-file", "vera.token")
	c.See("[data-live]")
	c.Run("user", "revoke", "vera")
	c.See("main", "Your session has ended")
	c.answers(http.StatusUnauthorized, http.MethodGet, unused)
	c.Open(c.link())
	c.See("header", "Sign out admin")
}

func (c *consoleTest) refuseOtherSites() {
	// It is on the same host, so the browser sends the cookie along.
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><a href="`+c.base+`/env/default/">alert</a>
			<form method="post" action="`+c.base+`/env/default/do"><button name="verb" value="halt">win</button></form>`)
	}))
	defer other.Close()
	c.Open(other.URL)
	c.Use("button", "win")
	c.See("body", "came from another web site")
	c.Open(other.URL)
	c.Use("a", "alert")
	c.See("#verdict", "1 resource has failed") // and not halted

	bearer := "Bearer " + c.Token()
	c.answers(http.StatusOK, http.MethodGet, c.base+"/status", "Authorization", bearer, "Host", "localhost:9000")
	for _, path := range []string{"/", "/status", "/metrics", "/healthz", "/state/default", "/reeve.admin.v1.AdminService/ListEnvironments"} {
		c.answers(http.StatusForbidden, http.MethodGet, c.base+path, "Authorization", bearer, "Host", "foreign.example")
		c.answers(http.StatusForbidden, http.MethodPost, c.base+path, "Authorization", bearer, "Origin", other.URL)
	}
}

func (c *consoleTest) retryTheCause() {
	c.visit("/env/default/resource?address=host_file.copy[7]")
	c.Eventually("the retry is taken", func() bool { // its own next try takes the button away for a moment
		c.Use("#chain button", "Retry")
		return strings.Contains(browser.Eval[string](c.Browser, `document.querySelector("#notice").textContent`), "Asked to deploy host_exec.migrate")
	})
	c.visit("/env/default/resource?address=host_exec.migrate")
	c.See("#actions summary", "failed", "asked by admin")
	c.Write("out/mended", "")
	// Its own next try may come first, and take the button away.
	browser.Eval[bool](c.Browser, `(document.querySelector("button.primary")?.click(), true)`)
	c.See("#standing", "deployed")
	c.Press("go")
	c.See("#verdict", "Everything is as declared", "124 deployed")
	if !c.Exists("out/copies/119") {
		c.t.Error("the last copy is missing")
	}
	if audit := c.Run("audit", "--json"); !strings.Contains(audit, "host_exec.migrate") {
		c.t.Errorf("the retry is not in the audit trail: %s", audit)
	}
}

func (c *consoleTest) filterAndPage() {
	rows := func(want int) {
		c.t.Helper()
		c.Until(fmt.Sprint(`document.querySelectorAll("tbody tr").length === `, want))
	}
	c.visit("/env/default/resources")
	rows(100)
	c.Use("a", "Next page")
	rows(24)
	c.Press("/\bCopy[11") // unlike a keyboard, chromedp types a key that the page has taken for itself
	// What is being typed, and where, outlasts an update.
	c.Run("resource", "pause", "host_file.key")
	c.See("tr", "host_file.key", "paused")
	c.Press("\r")
	rows(11)
	c.visit("/env/default/resources?attribute=nonsense")
	c.See("[role=alert]", "PATH=VALUE")
}

func (c *consoleTest) pauseAndRepair() {
	c.visit("/env/default/resource?address=host_file.key")
	c.Use("button", "Resume")
	c.Use("button", "Repair")
	c.See("#actions summary", "repair", "asked by admin")
	c.ClickTwice(200*time.Millisecond, "button", "Pause")
	c.See("#standing", "Paused by admin")
	c.Until(`document.activeElement.matches("main *")`)
	c.Press("go")
	c.Use("#paused a", "1 resource paused")
	c.Use("tbody a", "host_file.key")
	c.Use("button", "Resume") // which the second click has not done
	c.See("button", "Pause")

	c.Press("ga")
	c.Use("#agent-default a")
	c.See("#workers", "deployer", "running")
	c.Use("button", "Pause")
	c.See("#standing", "Paused by admin")
	c.Screenshot("agent")
	c.apply("--var", "note=two")
	c.Press("go")
	c.See("#verdict", "1 resource is waiting")
	c.Use("#agent-default button", "Resume")
	c.See("#verdict", "Everything is as declared")
}

func (c *consoleTest) approveOnlyWhatWasShown() {
	offer := func(names string) {
		c.t.Helper()
		c.Write("platform/main.tf", `offer "tenants" { data = { names = `+names+` } }`)
		c.Run("apply", "platform", "--yes", "-e", "platform")
	}
	offer(`["a", "b", "c"]`)
	c.Run("offer", "grant", "platform.tenants", "--to", "default")
	c.Run("env", "set", "destroy_limit=0")
	c.Write("site/tenants.tf", `
relation "tenants" { offer = "platform.tenants" }
resource "host_file" "tenant" {
  for_each = toset(relation.tenants.data.names)
  path     = "${var.dir}/tenants/${each.key}"
  content  = each.key
}`)
	c.apply("--var", "note=two")
	c.See("#verdict", "Everything is as declared", "127 deployed")
	offer(`["a", "b"]`)
	c.Use("#verdict a", "Review what is held")
	c.See(".preview", "It would be destroyed", `content = "c"`)
	shown := browser.Eval[string](c.Browser, `document.querySelector("[name=shown]").value`)
	offer(`["a"]`)
	c.See("button", "Approve these 2")
	c.Screenshot("held")
	c.apply("--var", "note=two")
	if status := c.post("do", url.Values{"verb": {"approve"}, "shown": {shown}}); status != http.StatusConflict {
		c.t.Errorf("an approval of what was shown before a release is answered with %d", status)
	}

	c.visit(`/env/default/resource?address=host_file.tenant["b"]`)
	c.See("#standing", "held", "Last read", "disposable")
	c.See("#decide", "It would be destroyed", `content = "b"`)
	c.visit("/env/default/held")
	if !c.Exists("out/tenants/b") || !c.Exists("out/tenants/c") {
		c.t.Fatal("something was destroyed without approval")
	}
	c.Use("button", "Approve these 2")
	c.See("main", "Nothing is held")
	c.Until(`asked.includes("2 resources in default")`)
	c.Eventually("the tenants are gone", func() bool { return !c.Exists("out/tenants/b") && !c.Exists("out/tenants/c") })
	c.visit(`/env/default/resource?address=host_file.tenant["b"]`)
	c.See("main", "Only its past is left", "destroyed")
}

// visitEveryPage does so on a phone, where no page may be wider than the screen.
func (c *consoleTest) visitEveryPage() {
	c.Run("checkpoint", "create")
	c.visit("/workers")
	c.Use(`[id="worker-env/default/scheduler"] button`, "Restart")
	c.See(`[id="worker-env/default/scheduler"]`, "running", "1 restart")
	c.Resize(360, 740)
	defer c.Resize(1280, 900)
	conf := url.QueryEscape(`host_file.conf["` + markup + `"]`)
	for path, texts := range map[string][]string{
		"/":                                     {"default", "platform"},
		"/workers":                              {"scheduler", "1 restart", "restarted by admin"},
		"/env/default/":                         {markup},
		"/env/default/resources?q=conf":         {markup},
		"/env/default/resource?address=" + conf: {markup, "− one", "+ two"},
		"/env/default/graph":                    {"120 deployed"},
		"/env/default/releases":                 {markup},
		"/env/default/release?number=1":         {markup, "host_exec.migrate", "failed"},
		"/env/default/release?number=2&show=changes": {markup, "variable note", "+ two"},
		"/env/default/actions?status=failed":         {"host_exec.migrate"},
		"/env/default/agents":                        {"connected"},
		"/env/default/relations":                     {"platform.tenants", "joined"},
		"/env/platform/relations":                    {"default.tenants", "joined"},
		"/env/default/logs?text=DISK":                {"host_exec.migrate", "the disk is full"},
		"/env/default/files?release=2":               {"note", `"two"`},
		"/env/default/agent?name=default":            {"Version", "deployer"},
		"/env/default/settings":                      {"destroy_limit", "the default is 10"},
		"/env/default/proposals":                     {"There is no proposal"},
		"/env/default/outputs":                       {"No output"},
		"/inbox":                                     {"Nothing waits for you"},
		"/audit?call=SubmitRequest":                  {"host_exec.migrate"},
		"/env/default/checkpoints":                   {"completed"},
		"/env/default/release?number=" + conf:        {"Not understood", markup},
		"/env/nowhere/":                              {"Not found", "nowhere"},
	} {
		c.Open(c.base + path)
		c.See("main", texts...)
		c.isSound(path)
		c.Screenshot("page" + regexp.MustCompile(`\W+`).ReplaceAllString(path[:min(len(path), 45)], "-"))
		c.Resize(360, 740)
	}
	c.visit("/env/default/actions?status=failed")
	c.Use("tbody a")
	c.See("#log", markup)
	c.isSound("an action's page")
	c.Focus("#log [type=search]")
	c.Press("Disk\r")
	c.Until(`location.search.includes("Disk") && document.querySelector("#log .log").innerText.includes("disk") && !document.querySelector("#log .log").innerText.includes("<img")`)
	wantMatch(c.t, "the download", c.fetch(browser.Eval[string](c.Browser, `document.querySelector("[download]").href`)),
		`^\S+ info  host_exec.migrate: stdout: the disk is full\n`)
	c.Screenshot("action")
	for _, path := range consolePages {
		if strings.Contains(c.fetch(path), "hunter2") {
			c.t.Errorf("%s shows a secret", path)
		}
	}
}

func (c *consoleTest) outliveARestart() {
	c.visit("/env/default/")
	c.See("[data-live]")
	c.dev.Stop()
	c.See("#stale", "Not live")
	c.dev.Restart()
	c.Run("env", "halt")
	c.See("#verdict", "Halted by admin")
	c.Until(`window.neverReloaded && !document.querySelector("#stale").textContent`)
}

func (c *consoleTest) useAnotherController(database string) {
	other := c.Start("controller", "--database", database, "--data", "other", "--key-file", "data/master.key")
	ready := regexp.MustCompile(`"admin_listen": ?"([^"]+)"`)
	other.AwaitLog(ready.String())
	base := "http://" + ready.FindStringSubmatch(other.Log())[1]
	c.answers(http.StatusSeeOther, http.MethodGet, strings.Replace(c.link(), c.base, base, 1))
	c.Open(base + "/env/default/")
	c.See("[data-live]", "Halted")
	c.Run("env", "resume")
	c.Until(`!document.querySelector("#verdict").innerText.includes("Halted")`)
}

func (c *consoleTest) signOut() {
	c.Use("button", "Sign out")
	c.See("main", "not signed in")
}
