package e2e

import (
	"encoding/pem"
	"html"
	"io"
	"log"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
)

// ssoTest is two controllers behind a proxy that takes the TLS off, and that sends each
// request to the other one than the last. Its steps build on each other.
type ssoTest struct {
	*rig.Rig
	t      *testing.T
	proxy  *httptest.Server
	issuer *issuer
}

func newSSOTest(t *testing.T, r *rig.Rig) *ssoTest {
	s := &ssoTest{Rig: r, t: t}
	var backends atomic.Pointer[[]string]
	var turn atomic.Int32
	s.proxy = httptest.NewTLSServer(&httputil.ReverseProxy{
		Transport: &http.Transport{DisableKeepAlives: true},
		ErrorLog:  log.New(io.Discard, "", 0), // a browser that leaves a page cuts its stream
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(&url.URL{Scheme: "http", Host: (*backends.Load())[turn.Add(1)%2]})
		},
	})
	t.Cleanup(s.proxy.Close)
	s.Write("proxy.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: s.proxy.Certificate().Raw})))
	s.Setenv("SSL_CERT_FILE", s.Path("proxy.pem"))

	database := postgrestest.URL(t)
	first := s.StartMember("one", database, "--admin-url", s.proxy.URL)
	s.issuer = startIssuer(t, s.Rig, s.proxy.URL+"/sso/company/callback")
	first.Await()
	second := s.StartMember("two", database, "--admin-url", s.proxy.URL).Await()
	backends.Store(&[]string{first.AdminAddress(), second.AdminAddress()})
	return s
}

// admin runs a command as the admin. Any other runs with the token that login has saved.
func (s *ssoTest) admin(code int, args ...string) string {
	s.t.Helper()
	result := s.Exits(code, append(args, "--token-file", "one/admin.token")...)
	return result.Stdout + result.Stderr
}

// browser returns a client with cookies of its own, which follows redirects until they leave the proxy.
func (s *ssoTest) browser() *http.Client {
	jar, err := cookiejar.New(nil)
	check(s.t, err)
	return &http.Client{Transport: s.proxy.Client().Transport, Jar: jar, CheckRedirect: func(r *http.Request, _ []*http.Request) error {
		if r.URL.Scheme != "https" {
			return http.ErrUseLastResponse
		}
		return nil
	}}
}

// page is where a browser has come to.
type page struct {
	status   int
	url      *url.URL
	text     string
	location string
}

func (s *ssoTest) open(browser *http.Client, link string) page {
	s.t.Helper()
	response, err := browser.Get(link)
	check(s.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	check(s.t, err)
	for _, cookie := range response.Cookies() {
		same(s.t, "whether a cookie is Secure and HttpOnly", cookie.Secure && cookie.HttpOnly, true)
	}
	return page{response.StatusCode, response.Request.URL, html.UnescapeString(string(text)), response.Header.Get("Location")}
}

func (s *ssoTest) find(pattern, text string) string {
	s.t.Helper()
	wantMatch(s.t, "the text", text, pattern)
	return regexp.MustCompile(pattern).FindStringSubmatch(text)[1]
}

// leave presses the button on a page, signs in at the issuer, and returns the link back.
func (s *ssoTest) leave(browser *http.Client, link string, a account) string {
	s.t.Helper()
	button := s.find(`href="([^"]+)">Sign in with company`, s.open(browser, link).text)
	atIssuer, err := url.Parse(s.open(browser, button).location)
	check(s.t, err)
	return s.issuer.authorize(a, atIssuer)
}

// signIn signs a new browser in, starting from a link.
func (s *ssoTest) signIn(link string, a account) (*http.Client, page) {
	s.t.Helper()
	browser := s.browser()
	return browser, s.open(browser, s.leave(browser, link, a))
}

// startLogin starts `reeve login --sso`, and returns it with its input and the code that a browser gets for it.
func (s *ssoTest) startLogin(a account) (login *rig.Process, input io.Writer, code string) {
	s.t.Helper()
	login, input = s.StartWithInput("login", "--sso", s.proxy.URL)
	login.AwaitLog(`challenge=\S+\n`)
	_, shown := s.signIn(s.find(`(https://\S+)`, login.Log()), a)
	return login, input, s.find(`id="code">(\w+)<`, shown.text)
}

// answer types a line into a command, which must then exit with a code.
func (s *ssoTest) answer(p *rig.Process, input io.Writer, line string, code int) string {
	s.t.Helper()
	_, err := io.WriteString(input, line+"\r\n")
	check(s.t, err)
	return p.Exits(code).Stderr
}

func (s *ssoTest) loginJob(idToken string, code int) string {
	s.t.Helper()
	login, input := s.StartWithInput("login", "--job", s.proxy.URL)
	return s.answer(login, input, idToken, code)
}

func TestSingleSignOn(t *testing.T) {
	t.Parallel()
	s := newSSOTest(t, rig.New(t))
	s.admin(0, "env", "create", "prod")
	s.setUpPeople()
	alice := s.onePersonIsOneUser()
	s.anIssuerTakesOverNoUser(alice)
	s.jobsGetTheRolesOfTheirClaims()
	if strings.Contains(s.Transcript(), s.issuer.secret) {
		t.Error("the client's secret is shown")
	}
}

func (s *ssoTest) setUpPeople() {
	set := func(code int, issuerURL string) string {
		return s.admin(code, "sso", "set", "company", issuerURL, "--client-id", s.issuer.clientID, "--client-secret-file", "secret.txt", "--scope", "groups")
	}
	s.Write("secret.txt", "\ufeff"+s.issuer.secret+"\r\n")
	wantMatch(s.t, "a URL that is nearly right", set(1, s.issuer.peopleURL+"/"), "use exactly that URL")
	wantMatch(s.t, "the next steps", set(0, s.issuer.peopleURL), "Redirect URI.* "+s.proxy.URL+"/sso/company/callback")
	s.admin(0, "sso", "grant", "company", "operator", "--group", "platform", "-e", "prod")
	s.admin(0, "key", "rotate", strings.TrimSpace(s.Run("key", "add", "shared.key"))) // which the secret must survive
}

func (s *ssoTest) onePersonIsOneUser() account {
	t, prod := s.t, s.proxy.URL+"/env/prod/releases"
	alice := s.issuer.account("alice", "alice")
	_, refused := s.signIn(prod, alice)
	wantMatch(t, "the page for someone in no group", refused.text, "none of your groups has a role here.*"+alice.subject)
	s.admin(1, "user", "show", "alice")

	s.issuer.setGroup("platform", alice)
	browser := s.browser()
	back := s.leave(browser, prod, alice)
	wantMatch(t, "the link back in another browser", s.open(s.browser(), back).text, "began in another browser")
	wantMatch(t, "one with another state", s.open(browser, strings.Replace(back, "state=", "state=x", 1)).text, "not the answer to this browser")
	opened := s.open(browser, back)
	same(t, "the page after the sign-in", opened.url.String(), prod)
	wantMatch(t, "that page", opened.text, `Sign out.* alice<`)

	s.issuer.rename(alice, "alice-renamed")
	first, input, code := s.startLogin(alice)
	other, otherInput := s.StartWithInput("login", "--sso", s.proxy.URL)
	wantMatch(t, "her code in another command", s.answer(other, otherInput, code, 1), "for another run")
	wantMatch(t, "her code in her own", s.answer(first, input, code, 0), "Signed in as alice, until")
	wantMatch(t, "her user", s.Run("user", "show"), `Roles: +operator in prod \(through company\)\nSigns in: +as `+alice.subject)
	s.Run("env", "halt", "-e", "prod")
	wantMatch(t, "the audit trail", s.admin(0, "audit", "--actor", "alice"), `(?s)UpdateEnvironment.*RedeemCode.*SignIn +ok +issuer=company`)

	// A rule's change counts at once, and a group that she has left does from her next sign-in, in all of her tokens.
	s.admin(0, "sso", "grant", "company", "viewer", "--group", "platform", "-e", "prod")
	wantMatch(t, "a change as a viewer", s.Exits(1, "env", "resume", "-e", "prod").Stderr, "needs the operator role")
	s.issuer.setGroup("platform")
	s.signIn(prod, alice)
	s.Exits(1, "status", "-e", "prod")
	same(t, "her first session's page", s.open(browser, prod).status, http.StatusNotFound)
	return alice
}

func (s *ssoTest) anIssuerTakesOverNoUser(alice account) {
	t, home := s.t, s.proxy.URL+"/"
	s.Write("bob.token", s.admin(0, "user", "add", "bob"))
	bob := s.issuer.account("bob", "")
	s.issuer.setGroup("platform", bob)
	for _, name := range []string{"admin", "Bob", "bob@example.com", "alice", "ci:job"} {
		s.issuer.rename(bob, name)
		_, refused := s.signIn(home, bob)
		same(t, "the status for "+name, refused.status, http.StatusUnauthorized)
		wantMatch(t, "the page for "+name, refused.text, "reeve sso link company.*"+bob.subject)
	}
	wantMatch(t, "a link to admin", s.admin(1, "sso", "link", "company", bob.subject, "admin"), "no issuer may sign in as it")
	s.admin(0, "sso", "link", "company", bob.subject, "bob")
	browser, opened := s.signIn(home, bob)
	wantMatch(t, "his page", opened.text, `(?s)Sign out.* bob<.*/env/prod/`)
	s.Exits(1, "status", "-e", "prod", "--token-file", "bob.token") // a group's role is only in what its issuer gave

	s.admin(0, "sso", "unlink", "company", alice.subject)
	wantMatch(t, "her token once she is unlinked", s.Exits(1, "user", "show").Stderr, "does not know the token")
	s.admin(0, "sso", "remove", "company")
	same(t, "his session once the issuer is removed", s.open(browser, home).status, http.StatusUnauthorized)
	s.Run("user", "show", "--token-file", "bob.token")
}

func (s *ssoTest) jobsGetTheRolesOfTheirClaims() {
	t, job := s.t, s.issuer.account("job", "admin")
	onMain := s.issuer.jobToken(job, "reeve", "main")
	wantMatch(t, "an unknown issuer", s.loginJob(onMain, 1), "no issuer for jobs")
	s.admin(0, "sso", "set", "ci", s.issuer.jobsURL, "--job-audience", "reeve", "--ttl", "10m")
	wantMatch(t, "a rule for all jobs", s.admin(1, "sso", "grant", "ci", "viewer", "--claim", "sub=*", "--claim", "aud=reeve"), "every job")
	s.admin(0, "sso", "grant", "ci", "operator", "--claim", "sub="+job.subject, "--claim", "ref=main", "-e", "prod")
	s.admin(0, "sso", "grant", "ci", "viewer", "--claim", "ref=pr/*", "-e", "prod")
	wantMatch(t, "the list", s.admin(0, "sso", "list"), `(?s)ci +jobs .* reeve +10m0s.*operator in prod +ref=main sub=`)

	onPullRequest := s.issuer.jobToken(job, "reeve", "pr/7")
	signature := func(token string) string { return token[strings.LastIndex(token, "."):] }
	for want, token := range map[string]string{
		"no rule":           s.issuer.jobToken(job, "reeve", "mainly"),
		"expected audience": s.issuer.jobToken(job, "another-service", "main"),
		"signature":         strings.Replace(onMain, signature(onMain), signature(onPullRequest), 1),
		"no ID token":       "null",
	} {
		wantMatch(t, "a refusal", s.loginJob(token, 1), want)
	}

	// Two jobs of one subject have each their own roles.
	wantMatch(t, "a job's sign-in", s.loginJob(onMain, 0), "Signed in as ci:"+job.subject)
	s.Write("main.token", s.Read("home/.config/reeve/token"))
	s.loginJob(onPullRequest, 0)
	wantMatch(t, "a change from a pull request", s.Exits(1, "env", "resume", "-e", "prod").Stderr, "needs the operator role")
	s.Run("env", "resume", "-e", "prod", "--token-file", "main.token")
	s.admin(0, "env", "set", "approvals=1", "--propose", "-e", "prod")
	wantMatch(t, "a job's approval", s.Exits(1, "proposal", "approve", "1", "--yes", "-e", "prod", "--token-file", "main.token").Stderr, "a job .* may propose")
	wantMatch(t, "a grant to a job", s.admin(1, "user", "grant", "ci:"+job.subject, "admin", "--all"), "reeve sso grant")
}
