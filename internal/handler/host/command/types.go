// Package command runs programs on the host, each in a process group of its own and with its output
// masked. It implements host_exec, host_process and the local-exec provisioner. The other host types
// run their programs through Command.
package command

import "github.com/reeve/reeve/internal/handler/host/resource"

// ProcessType is the name of the type whose objects a Supervisor keeps running.
const ProcessType = "host_process"

// Types returns the types by name. Their commands run in workDir unless they name another folder.
func Types(workDir string, supervisor Supervisor) map[string]resource.Type {
	return map[string]resource.Type{
		"host_exec": execResource{workDir},
		ProcessType: processResource{workDir, supervisor},
	}
}
