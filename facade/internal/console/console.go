// Package console serves the web console: pages that are rendered here, and a small
// script that fetches a page again when told that something has changed.
//
// It only presents. The service decides what the user who signed in may see and do.
//
// Every page of an environment is directly below /env/NAME/, so templates link to
// them relatively, and what names a resource or a release is in the query.
package console

import (
	"net/http"

	"github.com/reeve/reeve/facade/internal/gate"
	"github.com/reeve/reeve/internal/service/accounts"
)

// policy allows the console's own script, style sheet and icon, and nothing inline or foreign.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

type console struct {
	gate.Gate
	accounts.Console
	cookie string // its name
}

// Register adds the console to a mux.
func Register(mux *http.ServeMux, g gate.Gate) {
	c := &console{g, g.Service.Accounts.Console(), g.Service.Accounts.Console().CookieName()}
	for pattern, handler := range map[string]http.HandlerFunc{
		"GET /assets/{name}": serveAsset,
		"GET /sign-in":       c.signIn,
		"POST /sign-out":     c.signedIn(c.signOut),
		"GET /changes":       c.signedIn(c.changes),

		"GET /sso":                   c.login,
		"GET /sso/{issuer}/start":    c.beginSignIn,
		"GET /sso/{issuer}/callback": c.finishSignIn,

		"GET /{$}":     show(c, "environments", (*visit).environments),
		"GET /inbox":   show(c, "inbox", (*visit).inbox),
		"GET /workers": show(c, "workers", (*visit).workers),
		"GET /audit":   show(c, "audit", (*visit).audit),
		"POST /do":     c.signedIn(c.do),

		"GET /env/{env}/{$}":         show(c, "overview", (*visit).overview),
		"GET /env/{env}/resources":   show(c, "resources", (*visit).resources),
		"GET /env/{env}/resource":    show(c, "resource", (*visit).resource),
		"GET /env/{env}/held":        show(c, "review", (*visit).held),
		"GET /env/{env}/drifted":     show(c, "review", (*visit).drifted),
		"GET /env/{env}/graph":       show(c, "graph", (*visit).graph),
		"GET /env/{env}/proposals":   show(c, "proposals", (*visit).proposals),
		"GET /env/{env}/proposal":    show(c, "proposal", (*visit).proposal),
		"GET /env/{env}/policy":      show(c, "policy", (*visit).policy),
		"GET /env/{env}/consumers":   show(c, "consumers", (*visit).consumers),
		"GET /env/{env}/releases":    show(c, "releases", (*visit).releases),
		"GET /env/{env}/release":     show(c, "release", (*visit).release),
		"GET /env/{env}/files":       show(c, "files", (*visit).files),
		"GET /env/{env}/actions":     show(c, "actions", (*visit).actions),
		"GET /env/{env}/action":      show(c, "action", (*visit).action),
		"GET /env/{env}/logs":        show(c, "logs", (*visit).logs),
		"GET /env/{env}/logs.txt":    c.signedIn(c.downloadLogs),
		"GET /env/{env}/outputs":     show(c, "outputs", (*visit).outputs),
		"GET /env/{env}/agents":      show(c, "agents", (*visit).agents),
		"GET /env/{env}/agent":       show(c, "agent", (*visit).agent),
		"GET /env/{env}/relations":   show(c, "relations", (*visit).relations),
		"GET /env/{env}/checkpoints": show(c, "checkpoints", (*visit).checkpoints),
		"GET /env/{env}/settings":    show(c, "settings", (*visit).settings),
		"GET /env/{env}/{other}":     show(c, "problem", (*visit).missing),
		"POST /env/{env}/do":         c.signedIn(c.do),
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			protect(w.Header())
			handler(w, r)
		})
	}
}

func protect(header http.Header) {
	header.Set("Content-Security-Policy", policy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
}
