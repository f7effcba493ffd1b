// Package faults runs controllers, agents and PostgreSQL under a stream of releases and a
// storm of faults, and has package history judge what happened. It runs on Linux, in
// user, mount and network namespaces of its own. docs/reference/promises.md describes it.
package faults
