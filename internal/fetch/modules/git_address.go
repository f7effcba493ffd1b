package modules

import (
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/fetch"
)

// Neither a user nor a host may start with a dash, which ssh would take for an option.
var (
	scpLike      = regexp.MustCompile(`^(\w[\w.+-]*@)?\w[\w.-]*:[^:]+$`)
	scpLikeAsGit = regexp.MustCompile(`^git@(\w[\w.-]*):/?(.+)$`)
	// For HELPER::ADDRESS, and for a URL whose scheme it does not know, git runs git-remote-HELPER.
	transportPrefix = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]*)(::|://)(.*)$`)
	userInfo        = regexp.MustCompile(`(://|::)[^/\s]*@`)
)

// parseRepository returns an address as git is to get it, and as it may be shown.
func parseRepository(address string) (repository, shown string, err error) {
	if parts := scpLikeAsGit.FindStringSubmatch(address); parts != nil {
		// OpenTofu gives git this URL, so it is what users' insteadOf rules are written for.
		u := url.URL{Scheme: "ssh", User: url.User("git"), Host: parts[1], Path: parts[2]}
		return u.String(), address, nil
	}
	parts := transportPrefix.FindStringSubmatch(address)
	if parts == nil {
		if !path.IsAbs(address) && !scpLike.MatchString(address) {
			return "", "", fetch.Invalidf("write the repository as a URL, as USER@HOST:PATH or as an absolute path")
		}
		return address, address, nil
	}
	transport, separator := parts[1], parts[2]
	if transport == "ext" || transport == "fd" {
		return "", "", errors.NewNotSupported(nil, "Reeve does not support git over "+transport+", which names a command or a descriptor and not a repository")
	}
	if separator == "::" {
		return address, withoutUserInfo(address), nil
	}
	u, err := url.Parse(address)
	if err != nil || strings.HasPrefix(u.Host, "-") || strings.HasPrefix(u.User.Username(), "-") {
		return "", "", fetch.Invalidf("the repository's address is not a valid URL; in one that starts with ssh://, only a port may follow the host's colon")
	}
	return address, fetch.Shown(u), nil
}

// withoutUserInfo takes the users and passwords out of the addresses in a text.
func withoutUserInfo(text string) string { return userInfo.ReplaceAllString(text, "$1") }

// isLocalRepository reports whether an address may be a path, which remote helpers take too.
func isLocalRepository(address string) bool {
	parts := transportPrefix.FindStringSubmatch(address)
	switch {
	case parts == nil:
		return !scpLike.MatchString(address) || strings.HasPrefix(address, "file:")
	case parts[2] == "::":
		return isLocalRepository(parts[3])
	}
	return strings.EqualFold(parts[1], "file") || strings.HasPrefix(parts[3], "/")
}
