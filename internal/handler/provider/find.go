package provider

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/go-version"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/fetch/constraint"
	"github.com/reeve/reeve/internal/model"
)

const (
	// Platform is this host's, as registries and mirrors name it.
	Platform = runtime.GOOS + "_" + runtime.GOARCH
	// BinaryPrefix starts the name of every provider's program.
	BinaryPrefix = "terraform-provider-"

	maxListed = 20
)

// Binary is a provider's program on this host.
type Binary struct {
	Source  model.ProviderSource // as it was asked for
	Version string
	Path    string // absolute
}

func (b Binary) String() string { return string(b.Source) + " " + b.Version }

// Packed reports whether Path is a zip file, which must be unpacked before it can run.
func (b Binary) Packed() bool { return packedName.MatchString(filepath.Base(b.Path)) }

// candidate is a binary, named by where it lies.
type candidate struct {
	host      string // empty for a public registry, and if the layout has no host
	namespace string // empty for a flat file
	name      string
	version   *version.Version
	path      string
}

func (c candidate) source() string {
	return strings.TrimLeft(c.host+"/"+c.namespace+"/"+c.name, "/")
}

// Find returns the newest binary in dirs that meets a requirement, or a NotFound
// error that says where it looked and what it saw. Each folder, or its plugins or
// .terraform/providers, may hold
//
//	[HOST/]NAMESPACE/TYPE/VERSION/OS_ARCH/terraform-provider-TYPE*
//	terraform-provider-TYPE_vVERSION
//	[[HOST/]NAMESPACE/TYPE/]terraform-provider-TYPE_VERSION_OS_ARCH.zip
//
// Flat files and binaries filed under the very source come first. Only if there are
// none does one under another host, and then one under another namespace, stand in,
// provided that the choice is not between several.
func Find(dirs []string, requirement model.Requirement) (Binary, error) {
	wanted, err := constraint.ParseProvider(requirement.Constraint)
	if err != nil {
		return Binary{}, errors.Annotatef(err, "provider %s", requirement.Source)
	}
	var seen []candidate
	var places []string
	for _, dir := range dirs {
		root, err := filepath.Abs(dir)
		if err == nil {
			_, err = os.ReadDir(root)
		}
		if err != nil {
			places = append(places, fmt.Sprintf("%s (%v)", dir, cmp.Or(errors.Unwrap(err), err)))
			continue
		}
		places = append(places, dir)
		for _, below := range []string{".", "plugins", ".terraform/providers"} {
			seen = append(seen, scan(filepath.Join(root, below))...)
		}
	}
	var best *candidate
	matches, ambiguous := closest(seen, requirement.Source)
	for i, c := range matches {
		if wanted.Accepts(c.version) && (best == nil || c.version.GreaterThan(best.version)) {
			best = &matches[i]
		}
	}
	if best == nil || ambiguous {
		return Binary{}, notFound(requirement, places, seen, ambiguous)
	}
	return Binary{Source: requirement.Source, Version: best.version.String(), Path: best.path}, nil
}

var (
	flatName   = regexp.MustCompile(`^` + BinaryPrefix + `([^_]+)_v(\d[^_]*)(_x\d+)?$`)
	packedName = regexp.MustCompile(`^` + BinaryPrefix + `([^_]+)_(\d[^_]*)_` + Platform + `\.zip$`)
)

// closest returns the candidates that match a source best, and whether those come from several sources.
func closest(seen []candidate, source model.ProviderSource) (matches []candidate, ambiguous bool) {
	parts := strings.Split(strings.ToLower("//"+string(source)), "/")
	host, namespace, name := privateHost(parts[len(parts)-3]), parts[len(parts)-2], parts[len(parts)-1]
	for _, fits := range []func(candidate) bool{
		func(c candidate) bool { return c.namespace == namespace && c.host == host },
		func(c candidate) bool { return c.namespace == namespace },
		func(candidate) bool { return true },
	} {
		sources := map[string]bool{}
		for _, c := range seen {
			if c.name == name && (c.namespace == "" || fits(c)) {
				matches = append(matches, c)
				if c.namespace != "" {
					sources[c.source()] = true
				}
			}
		}
		if len(matches) > 0 {
			return matches, len(sources) > 1
		}
	}
	return nil, false
}

// privateHost returns a host's name, or "" for a public registry.
func privateHost(host string) string {
	if host == "registry.terraform.io" || host == "registry.opentofu.org" {
		return ""
	}
	return host
}

// scan lists the binaries under one root. A host's name has a dot or a port, and a
// namespace has neither.
func scan(root string) []candidate {
	var found []candidate
	for _, name := range Names(root) {
		path := filepath.Join(root, name)
		if c, ok := namedFile(path); ok {
			found = append(found, c)
		} else if strings.ContainsAny(name, ".:") || name == "localhost" {
			for _, namespace := range Names(path) {
				found = append(found, scanNamespace(filepath.Join(path, namespace), privateHost(strings.ToLower(name)))...)
			}
		} else {
			found = append(found, scanNamespace(path, "")...)
		}
	}
	return found
}

// namedFile returns the candidate that a file's own name describes.
func namedFile(path string) (candidate, bool) {
	parts := packedName.FindStringSubmatch(filepath.Base(path))
	if parts == nil {
		parts = flatName.FindStringSubmatch(filepath.Base(path))
	}
	if parts == nil {
		return candidate{}, false
	}
	v, err := version.NewSemver(parts[2])
	return candidate{name: strings.ToLower(parts[1]), version: v, path: path}, err == nil && isFile(path)
}

func scanNamespace(dir, host string) []candidate {
	var found []candidate
	for _, name := range Names(dir) {
		for _, number := range Names(filepath.Join(dir, name)) {
			if c, ok := namedFile(filepath.Join(dir, name, number)); ok {
				c.host, c.namespace = host, strings.ToLower(filepath.Base(dir))
				found = append(found, c)
			}
			v, err := version.NewSemver(number)
			if err != nil {
				continue
			}
			if path := ProgramIn(filepath.Join(dir, name, number, Platform)); path != "" {
				found = append(found, candidate{host, strings.ToLower(filepath.Base(dir)), strings.ToLower(name), v, path})
			}
		}
	}
	return found
}

// ProgramIn returns the path of the provider's program in an unpacked package, or "" if it has none.
func ProgramIn(dir string) string {
	for _, name := range Names(dir) {
		if path := filepath.Join(dir, name); strings.HasPrefix(name, BinaryPrefix) && isFile(path) {
			return path
		}
	}
	return ""
}

// Names lists a folder without its hidden entries. Anything else lists as empty.
func Names(dir string) []string {
	entries, _ := os.ReadDir(dir)
	var visible []string
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			visible = append(visible, entry.Name())
		}
	}
	return visible
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func notFound(requirement model.Requirement, places []string, seen []candidate, ambiguous bool) error {
	wanted := strings.TrimSpace(string(requirement.Source) + " " + requirement.Constraint)
	if len(places) == 0 {
		return errors.NewNotFound(nil, fmt.Sprintf("provider %s is not installed: the agent was given no --provider-dir", wanted))
	}
	// Providers of the same name are the most useful to see, so they are listed first.
	var sameName, others []string
	for _, c := range seen {
		if label := c.source() + " " + c.version.String(); c.name == requirement.Source.Type() {
			sameName = append(sameName, label)
		} else {
			others = append(others, label)
		}
	}
	slices.Sort(sameName)
	slices.Sort(others)
	labels := slices.Compact(slices.Concat(sameName, others))
	if len(labels) > maxListed {
		labels = append(labels[:maxListed], fmt.Sprintf("and %d more", len(labels)-maxListed))
	}
	saw := cmp.Or(strings.Join(labels, ", "), "no provider for "+Platform)
	if ambiguous {
		saw += ", of which several could be meant"
	}
	return errors.NewNotFound(nil, fmt.Sprintf("provider %s is not installed: looked in %s and saw %s; unpack it there as %s/VERSION/%s/%s%s",
		wanted, strings.Join(places, ", "), saw, requirement.Source, Platform, BinaryPrefix, requirement.Source.Type()))
}

// Stamp tells one version of a file from another without reading it.
type Stamp struct {
	path           string
	size, modified int64
}

// StampOf returns the stamp of a file. If there is no file, whatever uses the path next says what is wrong.
func StampOf(path string) Stamp {
	info, err := os.Stat(path)
	if err != nil {
		return Stamp{path: path}
	}
	return Stamp{path, info.Size(), info.ModTime().UnixNano()}
}

// builds holds the hash of each binary that was read, by its Stamp, as a binary may be hundreds of megabytes.
var builds sync.Map

// Build returns the SHA-256 of the binary, in hex.
func (b Binary) Build() (string, error) {
	file := StampOf(b.Path)
	if sum, ok := builds.Load(file); ok {
		return sum.(string), nil
	}
	sum, err := SumFile(b.Path)
	if err != nil {
		return "", errors.Annotatef(err, "provider %s", b)
	}
	builds.Store(file, sum)
	return sum, nil
}

// SumFile returns the SHA-256 of a file, in hex.
func SumFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}
