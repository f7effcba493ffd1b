package remotestate_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/reeve/reeve/internal/language/config"
)

func TestARelativePathStartsFromTheReleasedFolder(t *testing.T) {
	top, workDir := t.TempDir(), t.TempDir()+"/app"
	write(t, top+"/real/network/terraform.tfstate", stateOf("beside"))
	write(t, top+"/real/network/terraform.tfstate.d/blue/terraform.tfstate", stateOf("blue"))
	write(t, top+"/real/app/terraform.tfstate", stateOf("own"))
	write(t, top+"/real/app/terraform.tfstate.d/blue/terraform.tfstate", stateOf("own blue"))
	write(t, filepath.Dir(workDir)+"/network/terraform.tfstate", stateOf("beside the work folder"))
	check(t, os.Symlink("real/app", top+"/link"))

	const network = `backend = "local", config = {path = "../network/terraform.tfstate"}`
	readIn(t, workDir, network).fails("../network/terraform.tfstate", "give an absolute path")

	write(t, workDir+"/"+config.PackingFile, fmt.Sprintf(`{"folder": %q}`, top+"/link"))
	readIn(t, workDir, network).gives("beside").masks()
	readIn(t, workDir, `backend = "local"`).gives("own")
	readIn(t, workDir, network+`, workspace = "blue"`).gives("own blue")
	readIn(t, workDir, `backend = "local", workspace = "blue", config = {workspace_dir = "../network/terraform.tfstate.d"}`).gives("blue")
	readIn(t, workDir, `backend = "local", workspace = "green", defaults = {id = "default"}`).
		fails("no stored state was found at " + top + "/link/terraform.tfstate.d/green/terraform.tfstate on the agent's machine")
	readIn(t, workDir, `backend = "local", config = {path = "../network"}`).fails("not a regular file")
}
