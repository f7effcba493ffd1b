package console

import (
	"cmp"
	"net/http"
	"net/url"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/gate"
	"github.com/reeve/reeve/internal/security/auth"
)

const sessionLifetime = 12 * time.Hour

// SignInLink returns the link that trades a ticket for a session, and then opens an
// environment, or the list of all if that is empty.
func SignInLink(public *url.URL, ticket, environment string) string {
	query := url.Values{"ticket": {ticket}}
	if environment != "" {
		query.Set("env", environment)
	}
	link := url.URL{Scheme: public.Scheme, Host: public.Host, Path: "/sign-in", RawQuery: query.Encode()}
	return link.String()
}

// setCookie sets a cookie, or removes it if the lifetime is negative. It is SameSite=Lax so
// that the link in an alert opens a page. The listener refuses every other request from another site.
func (c *console) setCookie(w http.ResponseWriter, r *http.Request, name, value string, lifetime time.Duration) {
	proxied := c.URL != nil && c.URL.Scheme == "https" // and so the TLS may have been taken off
	http.SetCookie(w, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(lifetime.Seconds()),
		HttpOnly: true, Secure: proxied || r.TLS != nil, SameSite: http.SameSiteLaxMode,
	})
}

// startSession trades a ticket for a session, and gives the browser its cookie.
func (c *console) startSession(w http.ResponseWriter, r *http.Request, ticket string) error {
	token, expires, err := c.Service.Accounts.RedeemTicket(r.Context(), ticket, sessionLifetime)
	if err == nil {
		c.setCookie(w, r, c.cookie, c.Cookie(token), min(time.Until(expires), sessionLifetime))
	}
	return err
}

func (c *console) signIn(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodHead { // whatever only checks a link must not spend it
		return
	}
	open := func(w http.ResponseWriter, r *http.Request) {
		target := "/"
		if environment := r.URL.Query().Get("env"); environment != "" {
			target = environmentPath(environment)
		}
		http.Redirect(w, r, target, http.StatusSeeOther)
	}
	switch err := c.startSession(w, r, r.URL.Query().Get("ticket")); {
	case errors.Is(err, errors.Unauthorized):
		// The browser that spent the link may well open it again.
		c.admit(w, r, open, "this link has been used already, or has expired")
	case err != nil:
		c.fail(w, r, c.visit(r, ""), errors.NewNotYetAvailable(nil, "the controller cannot check the link just now; try again"))
	default:
		open(w, r)
	}
}

func (c *console) signOut(w http.ResponseWriter, r *http.Request) {
	if err := c.Service.Accounts.EndSession(r.Context(), gate.Caller(r.Context())); err != nil {
		c.fail(w, r, c.visit(r, ""), err)
		return
	}
	c.setCookie(w, r, c.cookie, "", -time.Second)
	http.Redirect(w, r, "/", http.StatusSeeOther)
}

// signedIn lets only a browser with a session reach a handler, whose context ends when the session does.
func (c *console) signedIn(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { c.admit(w, r, next, "") }
}

func (c *console) admit(w http.ResponseWriter, r *http.Request, next http.HandlerFunc, refusal string) {
	cookie, err := r.Cookie(c.cookie)
	if err != nil {
		c.fail(w, r, c.visit(r, ""), errors.NewUnauthorized(nil, cmp.Or(refusal, "this browser is not signed in")))
		return
	}
	ctx, leave, err := c.Enter(r.Context(), c.Token(cookie.Value), auth.KindUser)
	if errors.Is(err, errors.Unauthorized) {
		err = errors.NewUnauthorized(nil, cmp.Or(refusal, "your session has ended"))
	}
	if err != nil {
		c.fail(w, r, c.visit(r, ""), err)
		return
	}
	defer leave()
	next(w, r.WithContext(ctx))
}
