package gate

import (
	"context"
	"net/netip"
	"sync"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/httpserver"
	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/internal/service/access"
)

const (
	// signInWindow is the time over which limit.FailedSignIns is counted.
	signInWindow = time.Minute
	// signInPause is how long a refusal is delayed once an address is past that limit.
	signInPause = time.Second
	// maxAddresses bounds the table of failures. When it is full, all other addresses count as past the limit.
	maxAddresses = 10_000
	// suspectLookups is how many database connections the addresses past the limit share.
	suspectLookups = 2
)

// throttle slows the callers at an address that sends many bad tokens, and keeps them
// from crowding the database. It still looks up every token and never delays a good one,
// since one address may belong to a proxy or to a whole fleet.
type throttle struct {
	suspects limit.Turns[netip.Prefix]

	mu       sync.Mutex
	since    time.Time // when the current window began
	failures map[netip.Prefix]int
}

// count adds to an address's failures, and reports whether they are too many.
func (t *throttle) count(network netip.Prefix, failures int) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if time.Since(t.since) >= signInWindow {
		t.since, t.failures = time.Now(), map[netip.Prefix]int{}
	}
	known := t.failures[network]
	if known == 0 && len(t.failures) == maxAddresses {
		return true
	}
	if failures > 0 {
		t.failures[network] = known + failures
	}
	return known >= limit.FailedSignIns.Int()
}

// check runs lookUp for a caller at a remote address, and counts it as a failure if it returns errors.Unauthorized.
func (t *throttle) check(ctx context.Context, remote string, lookUp func() (access.Admission, error)) (access.Admission, error) {
	network := httpserver.NetworkOf(remote)
	admission, err := t.limitLookups(ctx, network, lookUp)
	if !errors.Is(err, errors.Unauthorized) {
		return admission, err
	}
	if tooMany := t.count(network, 1); !tooMany {
		return admission, err
	}
	select {
	case <-time.After(signInPause):
	case <-ctx.Done():
	}
	return admission, errors.NewUnauthorized(nil, err.Error()+
		" (this answer was put off, because too many bad tokens came from your address within a minute: "+limit.FailedSignIns.Advice()+")")
}

// limitLookups makes an address that is past the limit wait for a database connection.
func (t *throttle) limitLookups(ctx context.Context, network netip.Prefix, lookUp func() (access.Admission, error)) (access.Admission, error) {
	if t.count(network, 0) {
		done, err := t.suspects.Take(ctx, network, 1, suspectLookups)
		if err != nil {
			return access.Admission{}, err
		}
		defer done()
	}
	return lookUp()
}
