package daemon

import (
	"net"
	"net/url"
	"slices"
	"strconv"

	"github.com/juju/errors"
)

// adminURL returns where browsers reach the admin listener: the URL that was given,
// or else the best guess from the flag that bound it and the advertised addresses.
func adminURL(given, listen string, admin *socket, advertised []string) (*url.URL, error) {
	if given != "" {
		u, err := url.Parse(given)
		if err != nil || u.Scheme != "http" && u.Scheme != "https" || !isHost(u.Hostname()) ||
			u.Path != "" && u.Path != "/" || u.User != nil || u.RawQuery+u.Fragment != "" {
			return nil, errors.NewNotValid(nil,
				"--admin-url must be a URL without a path, such as https://reeve.example.com, not "+strconv.Quote(given))
		}
		return &url.URL{Scheme: u.Scheme, Host: u.Host}, nil
	}
	host := hostOf(listen)
	if admin.address.Addr().IsUnspecified() {
		host = hostOf(advertised[0])
	}
	if admin.address.Addr().IsLoopback() {
		return &url.URL{Scheme: "http", Host: admin.at(host)}, nil
	}
	return &url.URL{Scheme: "https", Host: admin.at(host)}, nil
}

// adminHosts returns the names under which the admin listener answers, apart from its URL's.
func adminHosts(listen string, advertised []string) []string {
	hosts := append(ownHosts(), hostOf(listen))
	for _, address := range advertised {
		hosts = append(hosts, hostOf(address))
	}
	return slices.DeleteFunc(hosts, func(host string) bool { return !isHost(host) })
}

// hostOf returns the host of an address that is known to be valid.
func hostOf(address string) string {
	host, _, _ := net.SplitHostPort(address)
	return host
}
