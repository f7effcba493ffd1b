package rig

import (
	"strings"
)

// Member is one of several controllers on a database.
type Member struct {
	*Server
	Data string // its data folder
}

// StartMember starts a controller with a data folder of its own, and the key file that all
// members share. It does not wait; see Await.
func (r *Rig) StartMember(data, database string, args ...string) *Member {
	r.t.Helper()
	args = append([]string{"controller", "--data", data, "--database", database, "--key-file", "shared.key"}, args...)
	return &Member{Data: data, Server: &Server{Process: r.Start(args...), args: args, ready: func(p *Process) {
		r.t.Helper()
		p.AwaitLog("controller is ready")
	}}}
}

// Await waits until the member is ready, and returns it.
func (m *Member) Await() *Member {
	m.rig.t.Helper()
	m.ready(m.Process)
	return m
}

// ID returns the member's id.
func (m *Member) ID() string { return strings.TrimSpace(m.rig.Read(m.Data + "/controller.id")) }

// Token returns an admin's token with which commands try this member first.
func (m *Member) Token() string { return strings.TrimSpace(m.rig.Read(m.Data + "/admin.token")) }

// AdminAddress returns where the member's admin listener is.
func (m *Member) AdminAddress() string {
	m.rig.t.Helper()
	address, err := m.rig.adminAddress(m.Data)
	m.rig.check(err)
	return address
}

// Metrics returns what the member's /metrics tells an admin.
func (m *Member) Metrics() string {
	m.rig.t.Helper()
	_, answer, err := m.rig.call(m.Data, "/metrics", m.Token(), "")
	m.rig.check(err)
	return answer
}

// Controller is an entry of `controllers --json`.
type Controller struct {
	ID, State    string
	Environments []string
}

// Controllers returns the controllers, by id.
func (r *Rig) Controllers() map[string]Controller {
	r.t.Helper()
	controllers := map[string]Controller{}
	for _, controller := range JSON[[]Controller](r, "controllers") {
		controllers[controller.ID] = controller
	}
	return controllers
}
