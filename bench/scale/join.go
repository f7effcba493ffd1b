package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// fewHosts is the size of the fleet that a large one is compared with.
const fewHosts = 10

// roleFiles is how many files a host's role has. Each holds the checksum of the one before.
const roleFiles = 3

// role gives each host with the label its files, and lists those hosts in a file on the agent lb.
func role() module {
	text := newText()
	text.WriteString("data \"reeve_agents\" \"web\" { labels = { role = \"web\" } }\n")
	content := `"${each.key} in ${each.value.labels.zone}"`
	for i := range roleFiles {
		block(text, fmt.Sprint("role", i), "  for_each = data.reeve_agents.web.agents\n", fmt.Sprint("/srv/", i), content, "${each.key}")
		content = fmt.Sprintf("host_file.role%d[each.key].sha256", i)
	}
	block(text, "upstreams", "", "/srv/upstreams", `join("", [for name in data.reeve_agents.web.names : "server ${name}\n"])`, "lb")
	return module{text: text.String()}
}

// filesOfRole works out what the agents must hold once some hosts have joined.
func filesOfRole(hosts []string) map[file]string {
	files := map[file]string{}
	var upstreams strings.Builder
	for _, host := range slices.Sorted(slices.Values(hosts)) {
		content := host + " in a"
		for i := range roleFiles {
			files[file{"default", host, fmt.Sprint("/srv/", i)}], content = content, sum(content)
		}
		fmt.Fprintf(&upstreams, "server %s\n", host)
	}
	files[file{"default", "lb", "/srv/upstreams"}] = upstreams.String()
	return files
}

func (b *bench) joinRow(ctx context.Context) error {
	var medians []time.Duration
	for _, hosts := range []int{fewHosts, b.hosts} {
		err := b.onSite(ctx, func(ctx context.Context, s *site) error {
			times, used, err := s.timeJoins(ctx, hosts)
			if err == nil {
				medians = append(medians, median(times))
				b.print(fmt.Sprintf("one more host among %d", hosts), "until it has its role, and is in the load balancer's file",
					"%.0f ms; the slowest of %d, %.0f ms; the controller's processor time, %.0f ms each",
					ms(median(times)), len(times), ms(slices.Max(times)), ms(used.controller)/float64(len(times)))
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	b.print(fmt.Sprintf("one more host among %d and among %d", fewHosts, b.hosts), "time", "%.1f times", medians[1].Seconds()/medians[0].Seconds())
	return nil
}

// timeJoins deploys the role to some hosts, and then times more of them from before their first connection.
func (s *site) timeJoins(ctx context.Context, hosts int) (times []time.Duration, used usage, err error) {
	const joins = 21
	names := agentNames(hosts + joins)
	token, err := s.deployRole(ctx, names[:hosts])
	if err != nil {
		return nil, used, err
	}
	used, err = s.measure(ctx, fmt.Sprint("join-", hosts), func() error {
		for n := hosts + 1; n <= len(names); n++ {
			want, began := filesOfRole(names[:n]), time.Now()
			if err := s.fleet.addWith(token, "default", names[n-1:n], s.dir); err != nil {
				return err
			}
			written, err := s.fleet.awaitFiles(want)
			if times = append(times, written.Sub(began)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, used, err
	}
	return times, used, s.verify(ctx, filesOfRole(names), len(names)*roleFiles+1+joins)
}

// deployRole starts the controller and the agents, releases the role, and returns the token for more hosts.
func (s *site) deployRole(ctx context.Context, hosts []string) (string, error) {
	if err := s.start(ctx); err != nil {
		return "", err
	}
	var token string
	for _, group := range []struct {
		request *adminv1.CreateJoinTokenRequest
		names   []string
	}{
		{&adminv1.CreateJoinTokenRequest{Name: "lb"}, []string{"lb"}},
		{&adminv1.CreateJoinTokenRequest{Name: "host-*", Labels: map[string]string{"role": "web", "zone": "a"}}, hosts},
	} {
		join, err := s.api.CreateJoinToken(ctx, group.request)
		if token = join.GetToken(); err == nil {
			err = s.fleet.addWith(token, "default", group.names, s.dir)
		}
		if err != nil {
			return "", err
		}
	}
	if err := s.awaitAgents(ctx); err != nil {
		return "", err
	}
	if _, err := s.apply(ctx, role(), values{}); err != nil {
		return "", err
	}
	return token, s.awaitActionLog(ctx)
}

// awaitFiles waits until the agents hold these files and all is acknowledged. It returns when the last was written.
func (f *fleet) awaitFiles(want map[file]string) (written time.Time, err error) {
	err = await(f.ctx, func() (bool, error) {
		f.mu.Lock()
		defer f.mu.Unlock()
		written = f.lastWrite
		return f.committed >= f.applied && maps.Equal(f.disk, want), nil
	})
	return written, err
}
