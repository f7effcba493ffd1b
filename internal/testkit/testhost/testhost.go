// Package testhost boots the machine's own systemd as the first process of a small, new host, for tests and
// benchmarks. That host has its own root folder and its own user, process, mount, network and cgroup namespaces.
// It sees the machine's /usr, read-only and without its units, and nothing of the machine's /etc, /run or /var.
package testhost

// Host describes one.
type Host struct {
	// Root is an empty folder. It becomes the host's "/", and afterwards holds the files that were left there.
	Root string
	// Visible lists the absolute paths of more files and folders that the host sees, read-only.
	Visible []string
	// Env has the variables for the script, as NAME=VALUE.
	Env []string
}
