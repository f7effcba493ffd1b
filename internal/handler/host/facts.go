package host

import (
	"context"
	"net"
	"net/netip"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
)

// facts is data "host_facts". It holds only what seldom changes, since each change
// reaches everything that reads it.
type facts struct{}

func (facts) describe() description {
	return description{
		manages: "nothing",
		attributes: []attribute{
			{"hostname", cty.String, computed, "Such as `\"web-1\"`."},
			{"os", cty.String, computed, "Such as `\"linux\"`."},
			{"architecture", cty.String, computed, "Such as `\"amd64\"`."},
			{"distribution", cty.String, computed, "Such as `\"debian\"`; empty without `/etc/os-release`."},
			{"distribution_version", cty.String, computed, "Such as `\"12\"`; empty without `/etc/os-release`."},
			{"cpus", cty.Number, computed, "The number of those that the agent may use."},
			{"memory", cty.Number, computed, "The machine's, in bytes."},
			{"addresses", cty.List(cty.String), computed, "Such as `[\"10.0.0.5\", \"2001:db8::5\"]`; sorted, without loopback and link-local ones."},
		},
	}
}

func (facts) Check(cty.Value) []model.Problem { return nil }
func (facts) Owns(cty.Value) string           { return "" }
func (facts) Repeatable(cty.Value) bool       { return true }

func (facts) ReadData(context.Context, handler.Call, cty.Value) (cty.Value, error) {
	hostname, err := os.Hostname()
	if err != nil {
		return cty.NilVal, errors.Annotate(err, "finding the host's name")
	}
	memory, err := memoryBytes()
	if err != nil {
		return cty.NilVal, errors.Annotate(err, "finding the size of memory")
	}
	addresses, err := hostAddresses()
	if err != nil {
		return cty.NilVal, errors.Annotate(err, "listing the network addresses")
	}
	release := osRelease()
	return cty.ObjectVal(map[string]cty.Value{
		"hostname":             foreignString(hostname),
		"os":                   cty.StringVal(runtime.GOOS),
		"distribution":         foreignString(release["ID"]),
		"distribution_version": foreignString(release["VERSION_ID"]),
		"architecture":         cty.StringVal(runtime.GOARCH),
		"cpus":                 cty.NumberIntVal(int64(runtime.NumCPU())),
		"memory":               cty.NumberUIntVal(memory),
		"addresses":            addresses,
	}), nil
}

// hostAddresses lists those that another host could use, in order, IPv4 first.
func hostAddresses() (cty.Value, error) {
	all, err := net.InterfaceAddrs()
	if err != nil {
		return cty.NilVal, err
	}
	var usable []netip.Addr
	for _, address := range all {
		if prefix, err := netip.ParsePrefix(address.String()); err == nil && prefix.Addr().IsGlobalUnicast() {
			usable = append(usable, prefix.Addr())
		}
	}
	if len(usable) == 0 {
		return cty.ListValEmpty(cty.String), nil
	}
	slices.SortFunc(usable, netip.Addr.Compare)
	var texts []cty.Value
	for _, address := range slices.Compact(usable) {
		texts = append(texts, cty.StringVal(address.String()))
	}
	return cty.ListVal(texts), nil
}

// osRelease is empty on a system that has no such file.
func osRelease() map[string]string {
	data, err := os.ReadFile("/etc/os-release")
	if err != nil {
		data, _ = os.ReadFile("/usr/lib/os-release")
	}
	fields := map[string]string{}
	for line := range strings.Lines(string(data)) {
		if name, value, ok := strings.Cut(strings.TrimSpace(line), "="); ok {
			fields[name] = strings.Trim(value, `"'`)
		}
	}
	return fields
}
