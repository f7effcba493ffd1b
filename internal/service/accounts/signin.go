package accounts

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"strings"
	"time"

	"github.com/juju/errors"
	"golang.org/x/oauth2"

	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/security/sso"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/state/accessdb"
)

// The use cases in this file have no Caller: they are how someone without a token gets one.
// They refuse with errors.Unauthorized or errors.NotValid. No other error is for the caller's eyes.

const (
	// AttemptLifetime is how long a person may take at their issuer.
	AttemptLifetime = 15 * time.Minute
	// codeLifetime is how long they may then take to paste the code into `reeve login`.
	codeLifetime = 5 * time.Minute
)

func refusal(format string, args ...any) error {
	return errkind.Errorf(errors.Unauthorized, format, args...)
}

// SignInChoices returns the names of the issuers through which people can sign in.
func (s *Service) SignInChoices(ctx context.Context) (names []string, _ error) {
	issuers, err := accessdb.Issuers(ctx, s.db)
	for _, issuer := range issuers {
		if !issuer.ForJobs {
			names = append(names, issuer.Name)
		}
	}
	return names, err
}

func (s *Service) issuerForPeople(ctx context.Context, name string) (accessdb.Issuer, error) {
	return s.findIssuer(ctx, refusal("people cannot sign in through an issuer called %.63q here", name),
		func(i accessdb.Issuer) bool { return i.Name == name && !i.ForJobs })
}

// Purpose says what a person signs in for.
type Purpose struct {
	// Challenge is set for `reeve login`. It is the hash of a secret that the command keeps, made as for PKCE.
	Challenge string
	// Page is otherwise the path of the console's page to open afterwards.
	Page string
}

// attempt is what a browser keeps for a controller, sealed, while it is at the issuer.
type attempt struct {
	sso.Attempt
	Purpose
	Issuer  int64
	Expires time.Time
}

// BeginSignIn returns the issuer's page to send a browser to, and a cookie that it must bring back to the callback.
func (s *Service) BeginSignIn(ctx context.Context, issuerName, callback string, purpose Purpose) (page, cookie string, _ error) {
	issuer, err := s.issuerForPeople(ctx, issuerName)
	if err != nil {
		return "", "", err
	}
	a := attempt{sso.NewAttempt(callback), purpose, issuer.ID, time.Now().Add(AttemptLifetime)}
	if page, err = s.sso.SignInURL(ctx, issuer.Issuer, a.Attempt); err != nil {
		return "", "", err
	}
	text, err := json.Marshal(a)
	return page, accessdb.SealCookie(s.db, string(text)), err
}

// Callback is a browser's return from an issuer.
type Callback struct {
	Issuer string
	Cookie string     // from BeginSignIn
	Query  url.Values // from the issuer
	Peer   string     // the network address, for the audit trail
}

// Vouched is a person's finished sign-in. For `reeve login` it has a Code, and otherwise a Ticket for RedeemTicket.
type Vouched struct {
	Purpose
	User, Code, Ticket string
}

// FinishSignIn finds out who a browser's person is, and makes them a user if this is their first time.
func (s *Service) FinishSignIn(ctx context.Context, callback Callback) (Vouched, error) {
	issuer, err := s.issuerForPeople(ctx, callback.Issuer)
	if err != nil {
		return Vouched{}, err
	}
	var a attempt
	text, err := accessdb.OpenCookie(s.db, callback.Cookie)
	if err != nil || json.Unmarshal([]byte(text), &a) != nil || a.Issuer != issuer.ID || time.Now().After(a.Expires) {
		return Vouched{}, refusal("this sign-in has expired, or began in another browser; start again")
	}
	identity, err := s.sso.IdentifyPerson(ctx, issuer.Issuer, a.Attempt, callback.Query)
	if err != nil {
		return Vouched{}, err
	}
	signIn := accessdb.SignIn{Issuer: issuer, Subject: identity.Subject, Rules: matchingRules(issuer, identity)}
	if signIn.User, err = s.userOf(ctx, issuer, identity, len(signIn.Rules) > 0); err != nil {
		return Vouched{}, err
	}
	vouched := Vouched{Purpose: a.Purpose, User: signIn.User}
	if a.Challenge != "" {
		vouched.Code = auth.NewSecret()
		signIn.Hash, signIn.CodeLifetime, signIn.Note = hashCode(vouched.Code, a.Challenge), codeLifetime, "reeve login through "+issuer.Name
		_, err := s.addSignIn(ctx, signIn, callback.Peer)
		return vouched, err
	}
	// The session hangs on a token, as any other does. Nobody learns that token's secret.
	signIn.Hash, signIn.Note = auth.HashSecret(auth.NewSecret()), "console through "+issuer.Name
	if _, err := s.addSignIn(ctx, signIn, callback.Peer); err != nil {
		return Vouched{}, err
	}
	vouched.Ticket = auth.NewSecret()
	return vouched, accessdb.AddTicket(ctx, s.db, auth.HashSecret(vouched.Ticket), signIn.Hash, ticketLifetime)
}

func matchingRules(issuer accessdb.Issuer, identity sso.Identity) (ids []int64) {
	for _, rule := range issuer.Rules {
		if rule.Condition.Holds(identity.Claims) {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}

// userOf returns a person's user. It goes by the subject alone, since people can change every other claim
// or pass it on. Someone new gets a user only if they have a role to come, and cannot be a user already.
func (s *Service) userOf(ctx context.Context, issuer accessdb.Issuer, identity sso.Identity, hasRule bool) (string, error) {
	id := accessdb.Identity{URL: issuer.URL, Subject: identity.Subject}
	if user, err := accessdb.UserOf(ctx, s.db, id); err != nil || user != "" {
		return user, err
	}
	username, email := identity.Claims.First("preferred_username"), identity.Claims.First("email")
	name := cmp.Or(username, email)
	if issuer.NameClaim != "" {
		name = identity.Claims.First(issuer.NameClaim)
	}
	link := "an admin can say which user you are with `reeve sso link " + issuer.Name + " SUBJECT USER`, where your subject is " + identity.Subject
	switch {
	case !hasRule:
		return "", refusal("%s knows you, but none of your groups has a role here; %s", issuer.Name, link)
	case !isUserName(name):
		return "", refusal("%s calls you %.128q, which cannot name a user; %s", issuer.Name, name, link)
	}
	mailbox, _, _ := strings.Cut(cmp.Or(email, username), "@")
	if err := accessdb.CreateLinkedUser(ctx, s.db, id, name, []string{username, email, mailbox}); err != nil {
		return "", err
	}
	user, err := accessdb.UserOf(ctx, s.db, id)
	if err == nil && user == "" {
		err = refusal("%s calls you %s, and there is a user of that name or a like one already; %s", issuer.Name, name, link)
	}
	return user, err
}

// hashCode ties a code to the command that asked for it. So whoever sees the code cannot use it, nor pass it off as a token.
func hashCode(code, challenge string) auth.Hash {
	return auth.HashSecret("code\x00" + code + "\x00" + challenge)
}

// addSignIn stores a token, with an entry in the audit trail. A code is recorded again when it becomes its token.
func (s *Service) addSignIn(ctx context.Context, signIn accessdb.SignIn, peer string) (expires time.Time, err error) {
	entry := accessdb.AuditEntry{
		Actor: signIn.User, Peer: peer, Call: "SignIn", Details: map[string]string{"issuer": signIn.Issuer.Name, "subject": signIn.Subject},
	}
	if signIn.CodeLifetime == 0 {
		entry.Token = signIn.Hash.ID()
	}
	if entry.ID, err = accessdb.BeginAudit(ctx, s.db, entry); err != nil {
		return expires, err
	}
	if expires, err = accessdb.AddSignIn(ctx, s.db, signIn); err != nil {
		return expires, err
	}
	return expires, accessdb.EndAudit(ctx, s.db, entry.ID, accessdb.AuditEnd{Outcome: access.Succeeded})
}

// Issued is the token that a sign-in has given.
type Issued struct {
	Token   auth.Token
	User    string
	Expires time.Time
}

// RedeemCode trades the code that a browser has shown, once, for a token. verifier is the secret behind the Challenge.
func (s *Service) RedeemCode(ctx context.Context, code, verifier, peer string) (Issued, error) {
	if code == "" || verifier == "" {
		return Issued{}, errkind.Invalidf("this needs the code that the browser showed, and the verifier of its challenge")
	}
	token := access.NewToken(s.db, s.addresses, auth.KindUser, "", auth.NewSecret())
	credential, err := accessdb.RedeemCode(ctx, s.db, hashCode(code, oauth2.S256ChallengeFromVerifier(verifier)), auth.HashSecret(token.Secret))
	if errors.Is(err, errors.NotFound) {
		return Issued{}, refusal("the code is mistyped, used or expired, or is for another run of `reeve login`; start again")
	} else if err != nil {
		return Issued{}, err
	}
	// If this fails, nobody learns the token.
	id, err := accessdb.BeginAudit(ctx, s.db, accessdb.AuditEntry{Actor: credential.Name, Token: credential.Hash.ID(), Peer: peer, Call: "RedeemCode"})
	if err != nil {
		return Issued{}, err
	}
	return Issued{token, credential.Name, credential.Expires}, accessdb.EndAudit(ctx, s.db, id, accessdb.AuditEnd{Outcome: access.Succeeded})
}

// SignInJob trades a job's ID token for a token with the roles of the rules that its claims match, and no others.
func (s *Service) SignInJob(ctx context.Context, idToken, peer string) (Issued, error) {
	claimed, err := sso.ClaimedIssuer(idToken)
	if err != nil {
		return Issued{}, err
	}
	issuer, err := s.findIssuer(ctx, refusal("the ID token is from %.200q, which is no issuer for jobs here; see `reeve sso set --help`", claimed),
		func(i accessdb.Issuer) bool { return i.URL == claimed && i.ForJobs })
	if err != nil {
		return Issued{}, err
	}
	identity, err := s.sso.IdentifyJob(ctx, issuer.Issuer, idToken)
	if err != nil {
		return Issued{}, err
	}
	rules := matchingRules(issuer, identity)
	if len(rules) == 0 {
		return Issued{}, refusal("no rule of the issuer %s matches the claims of this job, whose subject is %s; see `reeve sso grant --help`", issuer.Name, identity.Subject)
	}
	issued := Issued{Token: access.NewToken(s.db, s.addresses, auth.KindUser, "", auth.NewSecret()), User: issuer.Name + accessdb.JobSeparator + identity.Subject}
	issued.Expires, err = s.addSignIn(ctx, accessdb.SignIn{
		Hash: auth.HashSecret(issued.Token.Secret), User: issued.User, Issuer: issuer, Subject: identity.Subject, Rules: rules, Note: "job through " + issuer.Name,
	}, peer)
	return issued, err
}
