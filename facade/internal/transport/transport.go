// Package transport reaches whichever of a token's controllers answers, over TLS
// and HTTP/2, and presents the token to it.
package transport

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"time"

	"github.com/reeve/reeve/internal/auth"
)

// BaseURL is where calls are aimed. Its host is never looked up: the token's
// addresses decide where a connection goes.
const BaseURL = "https://controller"

// A connection that was silent for pingAfter, and then leaves a ping unanswered for
// pingTimeout, is given up. That is how a frozen controller is noticed, at about the time
// when the others take over from it. A link's heartbeats spare it the pings.
const (
	pingAfter   = 3500 * time.Millisecond
	pingTimeout = 3500 * time.Millisecond
)

// Transport is a connect.HTTPClient for one token.
type Transport struct {
	http   *http.Transport
	bearer string
	close  context.CancelFunc
	*book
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
	t := &Transport{bearer: "Bearer " + token.String(), close: end, book: &book{fingerprint: token.Fingerprint, given: token.Addresses}}
	t.http = &http.Transport{
		ForceAttemptHTTP2:  true,
		DisableCompression: true,
		HTTP2:              &http.HTTP2Config{SendPingTimeout: pingAfter, PingTimeout: pingTimeout},
		// A connection outlives the call that asked for it, so the transport bounds the dial.
		DialTLSContext: func(context.Context, string, string) (net.Conn, error) {
			conn, err := dialAny(life, t.Addresses(), config)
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
		response.Body = trailed{response.Body, response, t.book}
	}
	return response, err
}

// Close ends every call at once and for good, without a word to a peer that may
// not be listening.
func (t *Transport) Close() { t.close() }
