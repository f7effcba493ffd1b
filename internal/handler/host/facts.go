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
	"github.com/pbnjay/memory"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/model"
)

// facts is data "host_facts". It holds only facts that seldom change, since a change of any one updates
// every resource that reads the data source.
type facts struct{}

func (facts) Describe() resource.Description {
	return resource.Description{
		Manages: "nothing",
		Attributes: []resource.Attribute{
			resource.Computed("hostname", cty.String, "Such as `\"web-1\"`."),
			resource.Computed("os", cty.String, "Such as `\"linux\"`."),
			resource.Computed("architecture", cty.String, "Such as `\"amd64\"`."),
			resource.Computed("distribution", cty.String, "Such as `\"debian\"`; empty without `/etc/os-release`."),
			resource.Computed("distribution_version", cty.String, "Such as `\"12\"`; empty without `/etc/os-release`."),
			resource.Computed("cpus", cty.Number, "The number of those that the agent may use."),
			resource.Computed("memory", cty.Number, "The machine's, in bytes."),
			resource.Computed("addresses", cty.List(cty.String), "Such as `[\"10.0.0.5\", \"2001:db8::5\"]`; sorted, without loopback and link-local ones."),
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
	memoryBytes := memory.TotalMemory()
	if memoryBytes == 0 {
		return cty.NilVal, errors.New("finding the size of memory: the system does not tell it")
	}
	addresses, err := hostAddresses()
	if err != nil {
		return cty.NilVal, errors.Annotate(err, "listing the network addresses")
	}
	release := osRelease()
	return cty.ObjectVal(map[string]cty.Value{
		"hostname":             resource.HostString(hostname),
		"os":                   cty.StringVal(runtime.GOOS),
		"distribution":         resource.HostString(release["ID"]),
		"distribution_version": resource.HostString(release["VERSION_ID"]),
		"architecture":         cty.StringVal(runtime.GOARCH),
		"cpus":                 cty.NumberIntVal(int64(runtime.NumCPU())),
		"memory":               cty.NumberUIntVal(memoryBytes),
		"addresses":            addresses,
	}), nil
}

// hostAddresses lists the addresses that another host could use, sorted, with IPv4 first.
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

// osRelease returns the fields of os-release, or none if the system has no such file.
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
