// Package sso finds out who someone is from an OpenID Connect issuer. A person's browser goes through the
// authorization code flow, with PKCE. A CI job presents an ID token that its platform gave it.
//
// It stores nothing, and decides nothing about who may do what. A proof that does
// not hold is errors.Unauthorized, and any other error is trouble with the issuer.
package sso

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/juju/errors"
	"golang.org/x/oauth2"

	"github.com/reeve/reeve/internal/model/errkind"
)

// Issuer is an issuer of ID tokens, and how Reeve is registered there.
type Issuer struct {
	URL string // exactly as in the claim iss
	// Audience is what a token's claim aud must hold. For people it is Reeve's client id.
	Audience string
	Secret   string   // the client's; empty for a public client, and for jobs
	Scopes   []string // asked for besides openid, profile and email
}

// Identity is someone for whom an issuer has vouched.
type Identity struct {
	Subject string // never changes, and never passes to anyone else at that issuer
	Claims  Claims
}

// CheckURL refuses an address at which a proof could be read or changed on its way. what names it in the error.
func CheckURL(what, address string) error {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" || parsed.User != nil || parsed.RawQuery+parsed.Fragment != "" {
		return errkind.Invalidf("%s is not valid; it looks like https://HOST, with no password and no query", what)
	}
	ip, _ := netip.ParseAddr(parsed.Hostname()) // the zero address is not loopback
	if local := ip.IsLoopback() || parsed.Hostname() == "localhost"; parsed.Scheme != "https" && (parsed.Scheme != "http" || !local) {
		return errkind.Invalidf("%s must start with https://, unless it is on a loopback address", what)
	}
	return nil
}

const (
	requestTimeout = 15 * time.Second
	// rememberFor is how long an issuer's metadata and keys are kept, and so how long a key that it has
	// withdrawn is still believed. A new key is fetched as soon as a token names it.
	rememberFor = 10 * time.Minute
	// longestSubject is the bound that OpenID Connect sets.
	longestSubject = 255
)

// Client talks to issuers. The zero Client is ready, and it is safe for concurrent use.
type Client struct {
	providers sync.Map // a remembered by the issuer's URL
}

type remembered struct {
	*oidc.Provider
	until time.Time
}

// httpClient keeps no connection, since calls are far apart.
var httpClient = &http.Client{Timeout: requestTimeout, Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true}}

func (c *Client) provider(ctx context.Context, issuer Issuer) (*oidc.Provider, error) {
	if known, ok := c.providers.Load(issuer.URL); ok && time.Now().Before(known.(remembered).until) {
		return known.(remembered).Provider, nil
	}
	provider, err := oidc.NewProvider(oidc.ClientContext(ctx, httpClient), issuer.URL)
	if mismatch, ok := errors.AsType[*oidc.IssuerMismatchError](err); ok {
		return nil, errors.Errorf("the issuer at %s calls itself %q; use exactly that URL", issuer.URL, mismatch.Discovered)
	} else if err != nil {
		return nil, errors.Errorf("reading .well-known/openid-configuration of the issuer %s: %.200s", issuer.URL, err)
	}
	c.providers.Store(issuer.URL, remembered{provider, time.Now().Add(rememberFor)})
	return provider, nil
}

// Check reads an issuer's metadata, and refuses one that cannot serve people, if it is meant to.
func (c *Client) Check(ctx context.Context, issuer Issuer, forPeople bool) error {
	if err := CheckURL("the issuer's URL", issuer.URL); err != nil {
		return err
	}
	provider, err := c.provider(ctx, issuer)
	if err != nil {
		return errkind.Invalidf("%v", err)
	}
	if forPeople && (provider.Endpoint().AuthURL == "" || provider.Endpoint().TokenURL == "") {
		return errkind.Invalidf("the issuer %s has no page at which people sign in, so it can only serve jobs", issuer.URL)
	}
	return nil
}

// Attempt is one browser's way to an issuer and back. The browser must keep it, sealed. That
// ties the issuer's answer to the browser that asked, and lets any controller take that answer.
type Attempt struct {
	Callback string // the URL to which the issuer sends the browser back
	State    string
	Nonce    string
	Verifier string
}

// NewAttempt returns an attempt with fresh secrets.
func NewAttempt(callback string) Attempt {
	return Attempt{Callback: callback, State: rand.Text(), Nonce: rand.Text(), Verifier: oauth2.GenerateVerifier()}
}

func oauthConfig(provider *oidc.Provider, issuer Issuer, attempt Attempt) *oauth2.Config {
	endpoint := provider.Endpoint()
	if issuer.Secret == "" {
		endpoint.AuthStyle = oauth2.AuthStyleInParams
	}
	return &oauth2.Config{
		ClientID: issuer.Audience, ClientSecret: issuer.Secret, Endpoint: endpoint, RedirectURL: attempt.Callback,
		Scopes: append([]string{oidc.ScopeOpenID, "profile", "email"}, issuer.Scopes...),
	}
}

// SignInURL returns the issuer's page at which an attempt begins.
func (c *Client) SignInURL(ctx context.Context, issuer Issuer, attempt Attempt) (string, error) {
	provider, err := c.provider(ctx, issuer)
	if err != nil {
		return "", err
	}
	return oauthConfig(provider, issuer, attempt).AuthCodeURL(attempt.State, oidc.Nonce(attempt.Nonce), oauth2.S256ChallengeOption(attempt.Verifier)), nil
}

// IdentifyPerson finishes an attempt, given the query with which the issuer sent the browser back.
func (c *Client) IdentifyPerson(ctx context.Context, issuer Issuer, attempt Attempt, answer url.Values) (Identity, error) {
	switch {
	case answer.Get("state") != attempt.State:
		return Identity{}, refusal("this is not the answer to this browser's latest sign-in; start again")
	case answer.Has("error"):
		return Identity{}, refusal("the issuer refused: %.200s", cmp.Or(answer.Get("error_description"), answer.Get("error")))
	}
	provider, err := c.provider(ctx, issuer)
	if err != nil {
		return Identity{}, err
	}
	tokens, err := oauthConfig(provider, issuer, attempt).Exchange(oidc.ClientContext(ctx, httpClient), answer.Get("code"), oauth2.VerifierOption(attempt.Verifier))
	if denied, ok := errors.AsType[*oauth2.RetrieveError](err); ok && denied.ErrorCode != "" {
		return Identity{}, refusal("the issuer answered %.50s; if that happens again, an admin should check the client's id and secret", denied.ErrorCode)
	} else if err != nil {
		return Identity{}, errors.Errorf("asking the issuer %s for a token: %.200s", issuer.URL, err)
	}
	idToken, _ := tokens.Extra("id_token").(string) // verify refuses an empty one
	identity, err := verify(ctx, provider, issuer, idToken)
	if err == nil && identity.Claims.First("nonce") != attempt.Nonce {
		return Identity{}, refusal("the ID token is for another sign-in")
	}
	return identity, err
}

// IdentifyJob verifies an ID token that a job has presented.
func (c *Client) IdentifyJob(ctx context.Context, issuer Issuer, idToken string) (Identity, error) {
	provider, err := c.provider(ctx, issuer)
	if err != nil {
		return Identity{}, err
	}
	return verify(ctx, provider, issuer, idToken)
}

// verify checks a token's signature, issuer, audience and times.
func verify(ctx context.Context, provider *oidc.Provider, issuer Issuer, idToken string) (Identity, error) {
	token, err := provider.Verifier(&oidc.Config{ClientID: issuer.Audience}).Verify(ctx, idToken)
	if err != nil {
		return Identity{}, refusal("the ID token is not valid: %.200s", strings.TrimPrefix(err.Error(), "oidc: "))
	}
	if token.Subject == "" || len(token.Subject) > longestSubject {
		return Identity{}, refusal("the ID token needs a subject of 1 to %d bytes", longestSubject)
	}
	var payload json.RawMessage
	if err := token.Claims(&payload); err != nil {
		return Identity{}, err
	}
	claims, err := parseClaims(payload)
	return Identity{Subject: token.Subject, Claims: claims}, err
}

// ClaimedIssuer returns the URL of the issuer that an ID token says it is from. Nothing is verified.
func ClaimedIssuer(idToken string) (string, error) {
	var claims struct {
		Issuer string `json:"iss"`
	}
	if parts := strings.Split(idToken, "."); len(parts) == 3 {
		if payload, err := base64.RawURLEncoding.DecodeString(parts[1]); err == nil && json.Unmarshal(payload, &claims) == nil {
			return claims.Issuer, nil
		}
	}
	return "", errkind.Invalidf("that is no ID token, which has three parts with dots between them and starts with eyJ")
}

func refusal(format string, args ...any) error {
	return errkind.Errorf(errors.Unauthorized, format, args...)
}
