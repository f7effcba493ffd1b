package fetch

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/hashicorp/hcl"
	"github.com/hashicorp/hcl/hcl/ast"
	"github.com/juju/errors"
)

// MethodKind is a way to install providers, named as its block in provider_installation.
type MethodKind string

// The kinds that Reeve supports.
const (
	Direct           MethodKind = "direct"
	FilesystemMirror MethodKind = "filesystem_mirror"
	NetworkMirror    MethodKind = "network_mirror"
)

// These are read only to refuse the providers that they apply to. To pass over them would run another
// program than the user chose.
const (
	devOverrides MethodKind = "dev_overrides"
	ociMirror    MethodKind = "oci_mirror"
)

// Method is one place that providers come from.
type Method struct {
	Kind MethodKind
	Path string   // of a FilesystemMirror
	URL  *url.URL // of a NetworkMirror
}

// installationBlock is a provider_installation block. It is decoded only when a provider is
// needed, so that a mistake in it does not keep modules from being fetched.
type installationBlock struct {
	file    string
	methods []*ast.ObjectItem
}

// installationBlocks finds the provider_installation blocks of a file.
func installationBlocks(file string, root *ast.ObjectList) []installationBlock {
	var blocks []installationBlock
	// The JSON parser dissolves an object that holds only objects, and leaves them with longer keys.
	dissolved := installationBlock{file: file}
	for _, item := range root.Filter("provider_installation").Items {
		if body, ok := item.Val.(*ast.ObjectType); ok && len(item.Keys) == 0 {
			blocks = append(blocks, installationBlock{file, body.List.Items})
		} else {
			dissolved.methods = append(dissolved.methods, item)
		}
	}
	if len(dissolved.methods) > 0 {
		blocks = append(blocks, dissolved)
	}
	return blocks
}

// InstallationMethods returns where the CLI configuration lets a provider come from, in its order.
// Without a provider_installation block, that is Direct. The error is errors.NotFound if it is nowhere.
func (c *Client) InstallationMethods(provider ProviderAddress) ([]Method, error) {
	settings, err := c.settings()
	switch blocks := settings.installations; {
	case err != nil:
		return nil, err
	case len(blocks) == 0:
		return []Method{{Kind: Direct}}, nil
	case len(blocks) > 1:
		return nil, Invalidf("the CLI configuration may have one provider_installation block, but has one in %s and another in %s", blocks[0].file, blocks[1].file)
	}
	return settings.installations[0].methodsFor(provider)
}

func (b installationBlock) methodsFor(provider ProviderAddress) ([]Method, error) {
	var methods []Method
	for _, item := range b.methods {
		r, err := decodeRule(item)
		switch {
		case err != nil:
			return nil, errors.Annotatef(err, "provider_installation in %s", b.place(item))
		case !r.appliesTo(provider):
			continue
		case r.Kind == devOverrides || r.Kind == ociMirror:
			return nil, errors.NewNotSupported(nil, fmt.Sprintf(
				"Reeve does not support %s, which applies to it in %s; put the provider in a folder, and name that with --provider-dir", r.Kind, b.place(item)))
		}
		methods = append(methods, r.Method)
	}
	if len(methods) == 0 {
		return nil, errors.NewNotFound(nil, "no method of provider_installation in "+b.file+" includes it")
	}
	return methods, nil
}

func (b installationBlock) place(item *ast.ObjectItem) string {
	if line := item.Val.Pos().Line; line > 0 { // The JSON parser keeps no lines.
		return fmt.Sprintf("%s:%d", b.file, line)
	}
	return b.file
}

// rule is a method with the providers that it is for.
type rule struct {
	Method
	include, exclude []providerPattern
}

func (r rule) appliesTo(provider ProviderAddress) bool {
	matches := func(p providerPattern) bool { return p.matches(provider) }
	includesAll := len(r.include) == 0 && r.Kind != devOverrides
	return (includesAll || slices.ContainsFunc(r.include, matches)) && !slices.ContainsFunc(r.exclude, matches)
}

func decodeRule(item *ast.ObjectItem) (r rule, err error) {
	body, ok := item.Val.(*ast.ObjectType)
	if !ok || len(item.Keys) != 1 {
		return r, Invalidf("it must be a block that holds only blocks without labels, such as direct {}")
	}
	r.Kind = MethodKind(keyOf(item))
	var arguments struct {
		Path    string   `hcl:"path"`
		URL     string   `hcl:"url"`
		Include []string `hcl:"include"`
		Exclude []string `hcl:"exclude"`
	}
	if r.Kind == devOverrides {
		arguments.Include = overriddenSources(body)
	} else if hcl.DecodeObject(&arguments, body) != nil {
		return r, Invalidf("in %s, path and url must be strings, and include and exclude lists of strings", r.Kind)
	}
	switch r.Kind {
	case Direct, devOverrides, ociMirror:
	case FilesystemMirror:
		if r.Path = arguments.Path; r.Path == "" {
			return r, Invalidf("%s needs a path", r.Kind)
		}
	case NetworkMirror:
		if r.URL, err = ParseMirrorURL(arguments.URL); err != nil {
			return r, errors.Annotatef(err, "the url of %s", r.Kind)
		}
	default:
		return r, Invalidf("%q is not one of %s, %s and %s", r.Kind, Direct, FilesystemMirror, NetworkMirror)
	}
	if r.include, err = parsePatterns(arguments.Include); err != nil {
		return r, err
	}
	r.exclude, err = parsePatterns(arguments.Exclude)
	return r, err
}

// overriddenSources returns the providers that a dev_overrides block names.
func overriddenSources(body *ast.ObjectType) []string {
	var sources []string
	for _, item := range body.List.Items {
		source := keyOf(item)
		if !strings.Contains(source, "/") {
			source = "hashicorp/" + source
		}
		sources = append(sources, source)
	}
	return sources
}

func keyOf(item *ast.ObjectItem) string { return strings.Trim(item.Keys[0].Token.Text, `"`) }

// ParseMirrorURL refuses, as errors.NotValid, a network mirror that could never be used.
func ParseMirrorURL(text string) (*url.URL, error) {
	u, err := url.Parse(text)
	if err != nil || u.Host == "" {
		return nil, Invalidf("it is not a URL such as https://corp.example/providers/")
	}
	return u, CheckPrivate(u)
}
