package files

import (
	"context"
	"maps"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/fetch"
	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/mask"
)

// maxDownload bounds a download, whose hash is not known until its end.
const maxDownload = 16 << 30

// urlArgument describes the argument "url".
func urlArgument(meaning string) resource.Attribute {
	argument := resource.Optional("url", cty.String, meaning)
	argument.Schema.Credentials = urlCredentials{}
	return argument
}

// urlCredentials has a URL masked if it holds a login, a token or a signature.
type urlCredentials struct{}

func (urlCredentials) Find(value cty.Value) []model.Path {
	if !handler.Present(value) {
		return nil
	}
	isSecret := func(name string) bool {
		name = strings.ToLower(name)
		return mask.IsCredentialName(name) || name == "sig" || strings.HasSuffix(name, "signature")
	}
	u, err := url.Parse(value.AsString())
	if err != nil || u.User != nil || slices.ContainsFunc(slices.Collect(maps.Keys(u.Query())), isSecret) {
		return []model.Path{{}}
	}
	return nil
}

func checkURL(text string) error {
	if u, err := url.Parse(text); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return errors.New("must be an http or https URL")
	}
	return nil
}

var hexSum = regexp.MustCompile(`^[0-9a-fA-F]{64}$`)

func checkSum(text string) error {
	if !hexSum.MatchString(text) {
		return errors.New("must be 64 hex digits, as sha256sum prints them")
	}
	return nil
}

func sumOf(declared cty.Value) string { return strings.ToLower(resource.Text(declared, "sha256")) }

// download writes what is at a declared url to a file, and checks that against the declared sha256.
func download(ctx context.Context, call handler.Call, declared cty.Value, to string) error {
	from, err := url.Parse(resource.Text(declared, "url"))
	if err != nil {
		return errors.New("url: it is not valid") // the error would quote it
	}
	if resource.IsSensitive(call, "url") {
		call.Log.Conceal(fetch.Shown(from))
	}
	call.Log.Infof("getting %s", fetch.Shown(from))
	client := fetch.Client{Environ: os.Environ()}
	if err := client.Download(ctx, from, to, maxDownload); ctx.Err() != nil {
		return handler.ErrWithdrawn
	} else if err != nil {
		return err
	}
	got, err := readEntry(to)
	if err == nil && got.sha256 != sumOf(declared) {
		err = errors.Errorf("what came from %s has the sha256 %s, and not the declared one", fetch.Shown(from), got.sha256)
	}
	return err
}
