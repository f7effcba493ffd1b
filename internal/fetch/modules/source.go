package modules

import (
	"context"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"strings"

	tfaddr "github.com/hashicorp/terraform-registry-address"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/fetch"
)

// origin is where a package comes from. Each kind is comparable, and equal ones are
// fetched once. String shows no secret.
type origin interface {
	fmt.Stringer
	fetch(context.Context, *Fetcher) (fetched, error)
}

var (
	forcedScheme = regexp.MustCompile(`^([A-Za-z0-9]+)::(.*)$`)
	bucket       = regexp.MustCompile(`^[^/]*(\.amazonaws\.com|googleapis\.com)/`)
)

// parse reads a source, and returns the package and the module's folder in it.
func parse(source, version string) (origin, string, error) {
	if address, err := tfaddr.ParseModuleSource(source); err == nil {
		o := registryOrigin{host: address.Package.Host.String(), name: address.Package.ForRegistryProtocol(), constraint: version}
		if packagePart, _ := splitFolder(source); strings.Count(packagePart, "/") == 2 {
			o.host = fetch.DefaultRegistry
		}
		return o, path.Clean(address.Subdir), nil
	}
	o, folder, err := parseLocation(source)
	if err == nil && version != "" {
		err = fetch.Invalidf("only a registry's module has versions; remove the version argument, and choose a git revision with ?ref=")
	}
	return o, folder, err
}

// parseLocation reads any source but a registry's address.
func parseLocation(source string) (origin, string, error) {
	var scheme string
	if forced := forcedScheme.FindStringSubmatch(source); forced != nil {
		scheme, source = forced[1], forced[2]
	}
	source, folder := splitFolder(source)
	address, rawQuery, _ := strings.Cut(source, "?")
	if first, _, _ := strings.Cut(address, "/"); first == "github.com" || first == "bitbucket.org" {
		parts := strings.SplitN(address, "/", 4)
		if len(parts) < 3 {
			return nil, "", fetch.Invalidf("write the source as %s/OWNER/REPOSITORY", first)
		}
		if len(parts) == 4 {
			folder = path.Join(parts[3], folder)
		}
		scheme, address = "git", "https://"+strings.TrimSuffix(path.Join(parts[:3]...), ".git")+".git"
	}
	if !fs.ValidPath(folder) {
		return nil, "", fetch.Invalidf("the folder %q leads out of the package", folder)
	}
	if scheme == "" {
		scheme = impliedScheme(address)
	}
	var o origin
	var err error
	switch scheme {
	case "git":
		o, err = parseGit(address, rawQuery)
	case "http", "https", "file":
		o, err = parseURL(address, rawQuery)
	case "s3":
		o, err = parseS3(address, rawQuery)
	case "":
		err = fetch.Invalidf("this is not a module source; a local path starts with ./ or ../, " +
			"a registry's address is [HOST/]NAMESPACE/NAME/SYSTEM, and a repository's starts with git::")
	default:
		err = errors.NewNotSupported(nil, "Reeve does not support "+scheme+" sources; use git, an https archive, S3, a registry or a local path")
	}
	return o, folder, err
}

func impliedScheme(address string) string {
	if scheme, _, ok := strings.Cut(address, "://"); ok {
		return scheme
	}
	switch {
	case path.IsAbs(address):
		return "file"
	case strings.HasPrefix(address, "git@"):
		return "git"
	case !bucket.MatchString(address):
		return ""
	case strings.Contains(address, ".amazonaws.com/"):
		return "s3"
	}
	return "gcs"
}

// splitFolder takes the //folder out of a source. It stands before the query.
func splitFolder(source string) (rest, folder string) {
	address, query, hasQuery := strings.Cut(source, "?")
	start := 0
	if i := strings.Index(address, "://"); i >= 0 {
		start = i + len("://")
	}
	rest, folder, _ = strings.Cut(address[start:], "//")
	rest = address[:start] + rest
	if hasQuery {
		rest += "?" + query
	}
	return rest, path.Clean(strings.TrimLeft(folder, "/"))
}

// parseReferral reads the source that a server names. It may be relative to the
// document that gave it, and must not be on this host's disk.
func parseReferral(from *url.URL, source string) (origin, string, error) {
	if strings.HasPrefix(source, "/") || strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../") {
		resolved, err := from.Parse(source)
		if err != nil {
			return nil, "", fetch.Invalidf("%s names a location that is not a valid URL", fetch.Shown(from))
		}
		source = resolved.String()
	}
	o, folder, err := parseLocation(source)
	if err == nil && isOnDisk(o) {
		err = fetch.Invalidf("a server may not name a path on this machine")
	}
	return o, folder, errors.Annotatef(err, "the location that %s names", fetch.Shown(from))
}

func isOnDisk(o origin) bool {
	switch o := o.(type) {
	case folderOrigin:
		return true
	case archiveOrigin:
		file, ok := o.file.(urlFile)
		return ok && file.url.Scheme == "file"
	case gitOrigin:
		return isLocalRepository(o.repository)
	}
	return false
}
