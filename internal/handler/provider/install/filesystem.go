package install

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/go-version"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/fetch"
	"github.com/reeve/reeve/internal/handler/provider"
)

// localPackages holds the path of a provider's zip file or program, by its version.
type localPackages map[string]string

// addMirror adds the versions in a filesystem mirror that an earlier one lacks. Unlike provider.Find, it
// lets no provider of another source stand in, because another method may have the right one.
func (l localPackages) addMirror(root string, address fetch.ProviderAddress) error {
	root, err := filepath.Abs(root)
	if err == nil {
		_, err = os.ReadDir(root)
	}
	if err != nil {
		return errors.NewNotValid(err, "reading a filesystem_mirror")
	}
	for _, host := range address.Hosts() {
		dir := filepath.Join(root, host, address.Namespace, address.Name)
		for _, name := range provider.Names(dir) {
			number, path := name, provider.ProgramIn(filepath.Join(dir, name, provider.Platform))
			if packed, ok := strings.CutSuffix(name, "_"+provider.Platform+".zip"); ok {
				number, path = strings.TrimPrefix(packed, provider.BinaryPrefix+address.Name+"_"), filepath.Join(dir, name)
			}
			if v, err := version.NewSemver(number); err == nil && path != "" {
				l[v.String()] = cmp.Or(l[v.String()], path)
			}
		}
	}
	return nil
}
