// Package transport reaches whichever of a token's controllers answers, over TLS,
// and presents the token to it.
package transport

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"time"

	"github.com/reeve/reeve/internal/security/auth"
)

// BaseURL is where calls are aimed. Its host is never looked up: the token's
// addresses decide where a connection goes.
const BaseURL = "https://controller"

// LongestSilence is how long a controller may be silent before its connection is given up.
// That is how a frozen one is noticed, at about the time when the others take over from it.
// Under HTTP/2 it is sent a ping half way.
const LongestSilence = 7 * time.Second

// Transport is a connect.HTTPClient for one token.
type Transport struct {
	http   *http.Transport
	tls    *tls.Config
	bearer string
	life   context.Context
	close  context.CancelFunc
	*addressBook
}

// New returns a transport that connects when it is first used, and again after a loss.
func New(token auth.Token) *Transport { return newTransport(token, auth.ClientTLS(token.Fingerprint)) }

// NewPeer is New for one controller alone.
func NewPeer(token auth.Token, controllerID string) *Transport {
	return newTransport(token, auth.PeerTLS(token.Fingerprint, controllerID))
}

func newTransport(token auth.Token, config *tls.Config) *Transport {
	config.NextProtos = []string{"h2"}
	life, end := context.WithCancel(context.Background())
	t := &Transport{
		tls: config, bearer: "Bearer " + token.String(), life: life, close: end,
		addressBook: &addressBook{fingerprint: token.Fingerprint, given: token.Addresses},
	}
	t.http = &http.Transport{
		ForceAttemptHTTP2:  true,
		DisableCompression: true,
		HTTP2:              &http.HTTP2Config{SendPingTimeout: LongestSilence / 2, PingTimeout: LongestSilence / 2},
		// A connection outlives the call that asked for it, so the transport bounds the dial.
		DialTLSContext: func(context.Context, string, string) (net.Conn, error) {
			conn, err := dialAny(life, life, t.Addresses(), config)
			if err != nil {
				return nil, err
			}
			return conn, nil
		},
	}
	return t
}

// Do sends a request. It follows no redirect, so the token goes nowhere else.
func (t *Transport) Do(request *http.Request) (*http.Response, error) {
	request.Header.Set("Authorization", t.bearer)
	response, err := t.http.RoundTrip(request)
	if err == nil {
		t.read(response.Header)
		response.Body = trailerBody{response.Body, response, t.addressBook}
	}
	return response, err
}

// Close ends every call at once and for good. It sends nothing, since the other side may be frozen.
func (t *Transport) Close() { t.close() }
