package console

import (
	"net/http"
	"net/url"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/gate"
	"github.com/reeve/reeve/internal/service/accounts"
)

// CallbackURL returns where an issuer sends browsers back to. Each issuer has its own, so that
// one cannot pass off its answer as another's.
func CallbackURL(public *url.URL, issuer string) string {
	return public.JoinPath("sso", issuer, "callback").String()
}

// signInButton starts a sign-in at one issuer.
type signInButton struct{ Issuer, Link string }

// signInButtons returns one for each issuer, with a query for beginSignIn. They lead to the console's
// own URL, whatever name this page was reached under, since the cookie must be there for the callback.
func (c *console) signInButtons(r *http.Request, query url.Values) ([]signInButton, error) {
	if c.URL == nil {
		return nil, nil
	}
	issuers, err := gate.SignIn(r.Context(), c.Gate, func(string) ([]string, error) { return c.Service.Accounts.SignInChoices(r.Context()) })
	var buttons []signInButton
	for _, issuer := range issuers {
		buttons = append(buttons, signInButton{issuer, c.URL.JoinPath("sso", issuer, "start").String() + "?" + query.Encode()})
	}
	return buttons, err
}

// longestPage keeps a path within what a cookie holds.
const longestPage = 1000

// pageOrHome returns a path if it is one to come back to after a sign-in.
func pageOrHome(path string) string {
	if len(path) > longestPage || !isPage(path) {
		return "/"
	}
	return path
}

// returnTo returns the query that brings a browser back to the page that it asked for, once it has signed in.
func returnTo(r *http.Request) url.Values {
	if r.Method != http.MethodGet {
		return nil
	}
	return url.Values{"page": {pageOrHome(r.URL.RequestURI())}}
}

// loginPage is for `reeve login`. It has buttons before the sign-in, and a code after it.
type loginPage struct {
	Buttons    []signInButton
	User, Code string
}

func (c *console) showLogin(w http.ResponseWriter, r *http.Request, page loginPage) {
	v := c.visit(r, "login")
	v.Title, v.Static = "Sign in to the command line", true
	render(c, w, http.StatusOK, view[loginPage]{v, page})
}

// login is the page whose link `reeve login` prints.
func (c *console) login(w http.ResponseWriter, r *http.Request) {
	challenge := r.URL.Query().Get("challenge")
	buttons, err := c.signInButtons(r, url.Values{"challenge": {challenge}})
	switch {
	case err != nil:
	case len(challenge) != challengeLength:
		err = invalid("this link is cut short; copy all of the one that `reeve login` printed")
	case len(buttons) == 0:
		err = errors.NewNotFound(nil, "this controller has no single sign-on for people; an admin sets that up with `reeve sso set`")
	default:
		c.showLogin(w, r, loginPage{Buttons: buttons})
		return
	}
	c.fail(w, r, c.visit(r, ""), err)
}

// challengeLength is that of a SHA-256 in base64 without padding.
const challengeLength = 43

func (c *console) attemptCookie() string { return c.cookie + "-sso" }

func (c *console) beginSignIn(w http.ResponseWriter, r *http.Request) {
	if c.URL == nil {
		http.NotFound(w, r)
		return
	}
	issuer, query := r.PathValue("issuer"), r.URL.Query()
	purpose := accounts.Purpose{Challenge: query.Get("challenge"), Page: pageOrHome(query.Get("page"))}
	page, err := gate.SignIn(r.Context(), c.Gate, func(string) (string, error) {
		page, cookie, err := c.Service.Accounts.BeginSignIn(r.Context(), issuer, CallbackURL(c.URL, issuer), purpose)
		if err == nil {
			c.setCookie(w, r, c.attemptCookie(), cookie, accounts.AttemptLifetime)
		}
		return page, err
	})
	if err != nil {
		c.fail(w, r, c.visit(r, ""), err)
		return
	}
	http.Redirect(w, r, page, http.StatusSeeOther)
}

func (c *console) finishSignIn(w http.ResponseWriter, r *http.Request) {
	callback := accounts.Callback{Issuer: r.PathValue("issuer"), Query: r.URL.Query()}
	if cookie, err := r.Cookie(c.attemptCookie()); err == nil {
		callback.Cookie = cookie.Value
	}
	vouched, err := gate.SignIn(r.Context(), c.Gate, func(peer string) (accounts.Vouched, error) {
		callback.Peer = peer
		vouched, err := c.Service.Accounts.FinishSignIn(r.Context(), callback)
		if err == nil && vouched.Code == "" {
			err = c.startSession(w, r, vouched.Ticket)
		}
		return vouched, err
	})
	if err != nil {
		c.fail(w, r, c.visit(r, ""), err)
		return
	}
	c.setCookie(w, r, c.attemptCookie(), "", -time.Second)
	if vouched.Code != "" {
		c.showLogin(w, r, loginPage{User: vouched.User, Code: vouched.Code})
		return
	}
	// With the host in front, no path can lead to another site.
	http.Redirect(w, r, c.URL.String()+vouched.Page, http.StatusSeeOther)
}
