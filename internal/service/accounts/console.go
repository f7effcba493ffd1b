package accounts

import (
	"crypto/sha256"
	"fmt"
	"net/url"

	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/accessdb"
)

// Console is what the web console must know before anyone has signed in.
type Console struct {
	URL *url.URL // where browsers reach it; nil if that is not known
	db  *state.DB
}

// Console describes this controller's web console.
func (s *Service) Console() Console { return Console{s.consoleURL, s.db} }

// CookieName is the same on all controllers of one database, and differs between
// databases: a browser does not keep the cookies of two ports apart.
func (c Console) CookieName() string {
	sum := sha256.Sum256([]byte(c.db.CA().Fingerprint()))
	return fmt.Sprintf("reeve-%x", sum[:4])
}

// Cookie seals a session's token. Whoever comes by the cookie can then do what the
// console can, but cannot call the API to release, or to read a secret.
func (c Console) Cookie(session auth.Token) string {
	return accessdb.SealCookie(c.db, session.String())
}

// Token returns the token in a cookie, or else the empty one, which admits nobody.
func (c Console) Token(cookie string) string {
	token, err := accessdb.OpenCookie(c.db, cookie)
	if err != nil {
		return ""
	}
	return token
}
