package daemon

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/facade"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
)

const (
	// environmentsDir, in an agent's data folder, has a whole data folder for each further environment.
	environmentsDir = "environments"
	tokenSuffix     = ".token"
)

// furtherEnvironment is one that an agent serves beside that of its own data folder.
type furtherEnvironment struct {
	name      string // the user's word for it, which need not be the controller's
	dataDir   string
	tokenFile string // empty if it has only its credential
}

// furtherEnvironments lists, by name, those that have a token in tokenDir, and those that have joined before.
func furtherEnvironments(dataDir, tokenDir string) ([]furtherEnvironment, error) {
	parent, tokenFiles := filepath.Join(dataDir, environmentsDir), map[string]string{}
	folders, err := os.ReadDir(parent)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, folder := range folders {
		if facade.HasJoined(filepath.Join(parent, folder.Name())) {
			tokenFiles[folder.Name()] = ""
		}
	}
	var files []os.DirEntry
	if tokenDir != "" {
		if files, err = os.ReadDir(tokenDir); err != nil {
			return nil, errors.NewNotValid(err, "--token-dir")
		}
	}
	for _, file := range files {
		if name, ok := strings.CutSuffix(file.Name(), tokenSuffix); ok && !strings.HasPrefix(name, ".") {
			tokenFiles[name] = filepath.Join(tokenDir, file.Name())
		}
	}
	var all []furtherEnvironment
	for _, name := range slices.Sorted(maps.Keys(tokenFiles)) {
		all = append(all, furtherEnvironment{name, filepath.Join(parent, name), tokenFiles[name]})
	}
	return all, nil
}

// token returns its join token, or "" if it has none.
func (e furtherEnvironment) token() (string, error) {
	if e.tokenFile == "" {
		return "", nil
	}
	if err := model.CheckEnvironmentName(e.name); err != nil {
		return "", errors.Annotatef(err, "rename %s", e.tokenFile)
	}
	token, err := os.ReadFile(e.tokenFile)
	if err == nil {
		_, err = auth.ParseToken(string(token))
	}
	return string(token), errors.Annotate(err, e.tokenFile)
}
