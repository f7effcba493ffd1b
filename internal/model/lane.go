package model

import "slices"

// Lane names the queue in which an action or a check waits to run. Each lane runs as many at once as the
// setting parallelism allows. There is one for each provider configuration, except that host resources
// have three: paths, packages and the rest. So a command that hangs, a slow download, or a package manager
// that waits for its lock, holds up no file.
func Lane(provider ProviderName, resourceType string, provisions bool) ProviderName {
	switch {
	case provisions:
		return provider
	case resourceType == "host_package":
		return provider + " packages"
	case slices.Contains([]string{"host_file", "host_directory", "host_symlink", "host_line", "host_block"}, resourceType):
		return provider + " paths"
	}
	return provider
}

// Lane returns the lane in which the task waits.
func (t Task) Lane() ProviderName { return Lane(t.Provider.Name, t.Type, t.Kind == KindProvision) }
