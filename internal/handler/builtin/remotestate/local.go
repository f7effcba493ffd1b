package remotestate

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler/cwd"
	"github.com/reeve/reeve/internal/language/config"
)

var localBackend = backend{
	arguments: arguments{
		"path":          {ty: cty.String, notEmpty: true},
		"workspace_dir": {ty: cty.String, notEmpty: true},
	},
	hasWorkspaces: true,
	fetch:         fetchFile,
}

func fetchFile(_ context.Context, r request) (string, []byte, error) {
	const stateName = "terraform.tfstate"
	name := r.textOr("path", stateName)
	if r.workspace != defaultWorkspace && r.workspace != "" {
		// As in OpenTofu, path says nothing about the other workspaces.
		name = filepath.Join(r.textOr("workspace_dir", stateName+".d"), r.workspace, stateName)
	}
	if !filepath.IsAbs(name) {
		folder, err := releasedFolder(r.workDir)
		if err != nil {
			return name, nil, err
		}
		// The path is not cleaned, because ".." must lead where it would for tofu if the folder is a link.
		name = folder + string(filepath.Separator) + name
	} else if link, err := cwd.Of(r.workDir); err == nil {
		name = link.Original(name)
	}
	switch info, err := os.Stat(name); {
	case errors.Is(err, fs.ErrNotExist):
		return name + " on the agent's machine", nil, nil
	case err != nil:
		return "", nil, err
	case !info.Mode().IsRegular(): // opening a pipe could block for ever
		return name, nil, errors.New("it is not a regular file")
	}
	file, err := os.Open(name)
	if err != nil {
		return "", nil, err
	}
	defer file.Close()
	content, err := readWithinLimit(file)
	return name, content, err
}

// releasedFolder returns the folder from which the release in the work folder was made, where tofu would
// have run. A relative path starts there, because the work folder never holds a state, and a copy of one
// would go stale.
func releasedFolder(workDir string) (string, error) {
	packing, err := config.ReadPacking(os.DirFS(workDir), ".")
	if err == nil && packing.Folder == "" {
		err = errors.New("this agent does not know the folder that the release was made from; " +
			"give an absolute path, or read the state on the agent named default")
	}
	return packing.Folder, err
}
