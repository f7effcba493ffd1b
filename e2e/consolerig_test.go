package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/reeve/reeve/e2e/internal/browser"
	"github.com/reeve/reeve/e2e/internal/rig"
)

// markup would run, or add an element, wherever it was taken for HTML.
const markup = `<img src=x onerror=pwned=1>'</ol></svg><script>pwned=1</script>&amp;`

// The migration waits for the file "go", and then fails until there is a file "mended".
const consoleSite = `
variable "dir"    { type = string }
variable "markup" { type = string }
variable "note"   { default = "one" }
variable "secret" {
  default   = "hunter2-in-a-variable"
  sensitive = true
}
resource "host_file" "conf" {
  for_each = toset([var.markup])
  path     = "${var.dir}/conf"
  content  = "${var.markup}\n${var.note}\n"
}
resource "host_file" "key" {
  path    = "${var.dir}/key"
  content = var.secret
}
resource "host_exec" "migrate" {
  command     = "printf '%s\\n' \"$MARKUP\"; until [ -e go ]; do sleep 0.05; done; [ -e mended ] || { printf '1%%\\r\\033[31mthe disk is full\\033[0m\\n'; exit 3; }"
  dir         = var.dir
  environment = { MARKUP = var.markup }
  depends_on  = [host_file.conf]
}
resource "host_file" "app" {
  path       = "${var.dir}/app"
  content    = "app"
  depends_on = [host_exec.migrate]
}
resource "host_file" "copy" {
  count   = 120
  path    = "${var.dir}/copies/${count.index}"
  content = host_file.app.sha256
}`

// consoleTest is one controller and one browser. Its steps build on each other.
type consoleTest struct {
	*rig.Rig
	*browser.Browser
	t    *testing.T
	dev  *rig.Server
	base string // the admin listener's URL
}

func (c *consoleTest) apply(args ...string) {
	c.t.Helper()
	c.Run(append([]string{"apply", "site", "--yes", "--no-wait", "--var", "dir=" + c.Path("out"), "--var", "markup=" + markup}, args...)...)
}

// visit opens a page, and marks it so that a test can tell whether it was loaded again.
func (c *consoleTest) visit(path string) {
	c.t.Helper()
	c.Open(c.base + path)
	browser.Eval[bool](c.Browser, `window.neverReloaded = true`)
}

// post sends a form as the page's own script would, and returns the status.
func (c *consoleTest) post(path string, form url.Values) int {
	c.t.Helper()
	return browser.Eval[int](c.Browser, fmt.Sprintf(`fetch(%s, {method: "POST", body: new URLSearchParams(%s)}).then(r => r.status)`,
		browser.Quote(path), browser.Quote(form.Encode())))
}

// request calls the admin listener from outside the browser. headers holds names and values.
func (c *consoleTest) request(method, link string, headers ...string) *http.Response {
	c.t.Helper()
	request, err := http.NewRequest(method, link, nil)
	if err != nil {
		c.t.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host, request.Close = request.Header.Get("Host"), true
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		c.t.Fatal(err)
	}
	response.Body.Close()
	return response
}

func (c *consoleTest) answers(want int, method, link string, headers ...string) {
	c.t.Helper()
	if got := c.request(method, link, headers...).StatusCode; got != want { //nolint:bodyclose // request has
		c.t.Errorf("%s %s with %.60q answers %d, not %d", method, link, headers, got, want)
	}
}

func (c *consoleTest) link(args ...string) string {
	c.t.Helper()
	return strings.TrimSpace(c.Run(append([]string{"console"}, args...)...))
}

// fetch returns a page's HTML, which costs the browser less than showing it.
func (c *consoleTest) fetch(path string) string {
	c.t.Helper()
	return browser.Eval[string](c.Browser, `fetch(`+browser.Quote(path)+`).then(r => r.ok ? r.text() : Promise.reject(new Error(r.status)))`)
}

func (c *consoleTest) isSound(page string) {
	c.t.Helper()
	for _, fault := range browser.Eval[[]string](c.Browser, `Object.entries({
		"took text for markup": window.pwned || document.querySelector("main img, main script"),
		"is wider than the screen": document.documentElement.scrollWidth > document.documentElement.clientWidth,
		"has a status without a word or a shape": [...document.querySelectorAll(".status, .count")].some(
			e => !/[a-z]/.test(e.textContent) || e.checkVisibility() && e.querySelector("svg").clientWidth < 10 ||
				 !document.querySelector(e.querySelector("use").getAttribute("href"))),
		"loaded something from elsewhere": performance.getEntriesByType("resource").some(r => !r.name.startsWith(location.origin)),
	}).filter(([, found]) => found).map(([fault]) => fault)`) {
		c.t.Errorf("%s %s", page, fault)
	}
}
