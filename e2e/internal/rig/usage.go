package rig

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Memory returns a size from the process's status in /proc, such as VmRSS or VmHWM, in bytes.
func (p *Process) Memory(field string) int64 {
	p.rig.t.Helper()
	_, rest, _ := strings.Cut(p.rig.Read(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid)), field+":")
	var kib int64
	_, err := fmt.Sscan(rest, &kib)
	p.rig.check(err)
	return kib << 10
}

// Children returns the ids of the process's children whose names begin with a prefix. Linux keeps 15 bytes of a name.
func (p *Process) Children(prefix string) (ids []string) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", p.cmd.Process.Pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list) // a thread may have ended since
		for id := range strings.FieldsSeq(string(children)) {
			if name, _ := os.ReadFile("/proc/" + id + "/comm"); strings.HasPrefix(string(name), prefix) {
				ids = append(ids, id)
			}
		}
	}
	return ids
}
