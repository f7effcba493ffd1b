// Package origin keeps other web sites away from a listener that browsers can reach.
package origin

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/juju/errors"
)

// Policy says under which names a listener is known. It is also known as localhost and
// under any IP address, since no site can make those its own.
type Policy struct {
	Hosts []string
	// Public, if set, is where browsers reach it. A proxy there may pass on another Host.
	Public *url.URL
}

// Check returns errors.Forbidden for a request that names an unknown host, as happens when another site
// points its own name at this address. It does the same for a request that another site has made. A link
// from another site may be followed, since that changes nothing and shows that site nothing.
func (p Policy) Check(r *http.Request) error {
	if host := (&url.URL{Host: r.Host}).Hostname(); !p.knows(host) {
		return errors.NewForbidden(nil, fmt.Sprintf(
			"this controller is not known as %q; to reach it under that name, start it with --admin-url", host))
	}
	if p.crossSite(r) {
		return errors.NewForbidden(nil, "this request came from another web site")
	}
	return nil
}

func (p Policy) knows(host string) bool {
	host = strings.TrimSuffix(host, ".")
	same := func(name string) bool { return strings.EqualFold(strings.TrimSuffix(name, "."), host) }
	_, notIP := netip.ParseAddr(host)
	// Only HTTP/1.0 can leave the host out, and no browser speaks it.
	return host == "" || notIP == nil || same("localhost") || slices.ContainsFunc(p.Hosts, same) ||
		p.Public != nil && same(p.Public.Hostname())
}

func (p Policy) crossSite(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		from, err := url.Parse(origin)
		if err != nil || from.Host == "" {
			return true
		}
		isPublic := p.Public != nil && strings.EqualFold(from.Host, p.Public.Host)
		if !isPublic && !strings.EqualFold(from.Host, r.Host) {
			return true
		}
	}
	switch r.Header.Get("Sec-Fetch-Site") {
	case "", "none", "same-origin":
		return false
	}
	// Another port of the same host is "same-site", and is as foreign as any.
	return r.Method != http.MethodGet || r.Header.Get("Sec-Fetch-Dest") != "document"
}
