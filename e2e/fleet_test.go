package e2e

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

// fleet is the servers of examples/fleet, as their visitors see them.
type fleet struct {
	ports  map[string]int
	client http.Client
}

// freePorts stays below the ports that the system hands out, which could take one while its server restarts.
func freePorts(t *testing.T, names ...string) map[string]int {
	ports := map[string]int{}
	for port := 20000 + rand.IntN(9000); len(ports) < len(names); port++ {
		if listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)); err == nil {
			check(t, listener.Close())
			ports[names[len(ports)]] = port
		} else if port > 30000 {
			t.Fatal(err)
		}
	}
	return ports
}

// greetings returns what each host greets with, in the order of their names. It is
// empty for one that does not answer as itself, with a certificate of the fleet's authority.
func (f *fleet) greetings() (greetings []string) {
	for _, name := range slices.Sorted(maps.Keys(f.ports)) {
		var answer []byte
		if response, err := f.client.Get(fmt.Sprint("https://127.0.0.1:", f.ports[name])); err == nil {
			answer, _ = io.ReadAll(response.Body) // half an answer is none
			response.Body.Close()
		}
		greeting, whole := strings.CutSuffix(string(answer), " from "+name+"\n")
		if !whole {
			greeting = ""
		}
		greetings = append(greetings, greeting)
	}
	return greetings
}

// mostDownDuring visits the fleet throughout a change. Hosts that miss two visits in a
// row were down at the same moment.
func (f *fleet) mostDownDuring(change func()) (most int) {
	ctx, stop := context.WithCancel(context.Background())
	var visitor sync.WaitGroup
	defer visitor.Wait()
	defer stop()
	before := f.greetings()
	visitor.Go(func() {
		for ctx.Err() == nil {
			now, down := f.greetings(), 0
			for i := range now {
				if now[i] == "" && before[i] == "" {
					down++
				}
			}
			most, before = max(most, down), now
			time.Sleep(2 * time.Millisecond)
		}
	})
	change()
	stop()
	visitor.Wait()
	return most
}

func testFleet(t *testing.T, r *rig.Rig, dir string) {
	r.Setenv("TF_VAR_server", testenv.Build(t, "examples/fleet/server"))
	r.Setenv("TF_VAR_folder", r.Path("fleet"))
	r.Dev("--database", postgrestest.URL(t), "--provider-dir", testenv.Providers(t))
	f := &fleet{ports: freePorts(t, "web-1", "web-2", "web-3", "web-4")}
	agents := map[string]*rig.Server{}
	for name, port := range f.ports {
		agents[name] = r.Agent(name)
		r.Run("agent", "label", name, "role=web", fmt.Sprint("port=", port))
	}
	apply := func(code int, greeting string) string {
		t.Helper()
		return r.Exits(code, "apply", dir, "--yes", "--var", "greeting="+greeting).Stdout
	}

	apply(0, "Hello")
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM([]byte(r.Read("fleet/web-1/authority.crt")))
	f.client.Transport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}}
	defer f.client.CloseIdleConnections()
	same(t, "the greetings", f.greetings(), []string{"Hello", "Hello", "Hello", "Hello"})

	if down := f.mostDownDuring(func() { apply(0, "Welcome") }); down > 2 {
		t.Errorf("%d hosts were down at once", down)
	}
	same(t, "the greetings after a good change", f.greetings(), []string{"Welcome", "Welcome", "Welcome", "Welcome"})

	contains(t, apply(1, ""), "the greeting is empty")
	same(t, "the greetings after a bad change", f.greetings(), []string{"", "", "Welcome", "Welcome"}, anyOrder)
	untouched := 0
	for name := range f.ports {
		untouched += strings.Count(r.Read("fleet/"+name+"/server.json"), "Welcome")
	}
	same(t, "the configurations that it did not reach", untouched, 2)
	apply(0, "Mended")
	same(t, "the greetings after its mending", f.greetings(), []string{"Mended", "Mended", "Mended", "Mended"})

	// As many hosts die as there are turns, and they are the first in line.
	agents["web-1"].Stop()
	agents["web-2"].Kill()
	r.Eventually("they are missed", func() bool { return !r.Connected("web-1") && !r.Connected("web-2") })
	contains(t, apply(3, "Onward"), "agent web-2 is not connected")
	same(t, "the greetings of the living", f.greetings()[2:], []string{"Onward", "Onward"})

	delete(f.ports, "web-1")
	delete(f.ports, "web-2")
	contains(t, r.Exits(1, "agent", "remove", "web-2").Stderr, `module.host["web-2"].host_process.server`)
	for _, name := range []string{"web-1", "web-2"} {
		if answer := r.Run("agent", "remove", name, "--forget"); strings.Contains(answer, "still declares") {
			t.Errorf("the release declares nothing there, but:\n%s", answer)
		}
	}
	r.Run("wait")
	same(t, "the upstreams", r.Read("fleet/upstreams"),
		fmt.Sprintf("server web-3 127.0.0.1:%d\nserver web-4 127.0.0.1:%d\n", f.ports["web-3"], f.ports["web-4"]))
	for address := range r.Resources() {
		if strings.Contains(address, "web-1") || strings.Contains(address, "web-2") {
			t.Errorf("%s is left", address)
		}
	}
	same(t, "the greetings of the rest", f.greetings(), []string{"Onward", "Onward"})

	r.Run("destroy", "--yes")
	same(t, "the greetings after a destroy", f.greetings(), []string{"", ""})
	same(t, "a host's configuration exists", r.Exists("fleet/web-3/server.json"), false)
}
