//go:build linux

package faults

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/juju/errors"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// answers is what operators were told while the database's disk was full, and after that.
type answers struct {
	Readiness, ReadinessAfter string   // of the environment's controller
	Faults, FaultsAfter       []string // in the status, by each controller
}

func TestAFullDatabaseIsNamed(t *testing.T) {
	p := plan{Environments: 1, FullDatabase: true, Timeout: time.Minute, programs: build(t)}
	t.Parallel() // only now, since builds must take turns
	got := execute(t, p).Answers
	const cause = "the database takes no writes: its disk is full"
	if got.Readiness != "503 "+cause || !slices.Equal(got.Faults, []string{cause, cause, cause}) {
		t.Errorf("while the disk was full, /readyz said %q, and the status %q", got.Readiness, got.Faults)
	}
	if got.ReadinessAfter != "200 ok" || !slices.Equal(got.FaultsAfter, []string{"", "", ""}) {
		t.Errorf("afterwards, /readyz said %q, and the status %q", got.ReadinessAfter, got.FaultsAfter)
	}
}

// fillDatabase fills the disk while a command runs whose result needs new space.
func (c *cluster) fillDatabase() (a answers, err error) {
	e := c.environments[0]
	extra := fmt.Sprintf(`resource "host_exec" "large" {
		dir     = %q
		command = "echo yes >began; until [ -e output ]; do sleep 0.05; done; cat output"
	}`, e.hostDir())
	if err := persist(c.Timeout, func(ctx context.Context) error { return e.release(ctx, e.newest().mended(), extra) }); err != nil {
		return a, err
	}
	if err := persist(c.Timeout, func(context.Context) error { return unless(len(e.words("began")) > 0) }); err != nil {
		return a, errors.Annotate(err, "waiting for the command")
	}
	free := fill(c.database.dir)
	var output strings.Builder
	for output.Len() < 60_000 {
		output.WriteString(rand.Text())
	}
	if err := os.WriteFile(filepath.Join(e.hostDir(), "output"), []byte(output.String()), 0o600); err != nil {
		return a, err
	}
	// If the answers never become what they should be, the test says what they were.
	_ = persist(c.Timeout, func(ctx context.Context) (err error) {
		a.Readiness, a.Faults, err = e.ask(ctx)
		return unless(err == nil && !slices.Contains(a.Faults, ""))
	})
	if err := free(); err != nil {
		return a, err
	}
	return a, persist(c.Timeout, func(ctx context.Context) (err error) {
		if a.ReadinessAfter, a.FaultsAfter, err = e.ask(ctx); err != nil {
			return err
		}
		return unless(strings.Join(a.FaultsAfter, "") == "" && e.lastSight().isAtRest())
	})
}

func unless(done bool) error {
	if done {
		return nil
	}
	return errRestless
}

func (e *environment) ask(ctx context.Context) (readiness string, faults []string, _ error) {
	for i, node := range e.cluster.controllers {
		status, err := node.client.GetStatus(ctx, &adminv1.GetStatusRequest{Environment: e.name})
		if err != nil {
			return "", nil, err
		}
		if faults = append(faults, status.GetEnvironments()[0].GetFault()); node.id == e.lastSight().env.Owner {
			if readiness, err = get(ctx, "http://"+adminAddress(i)+"/readyz"); err != nil {
				return "", nil, err
			}
		}
	}
	return readiness, faults, nil
}

func get(ctx context.Context, url string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return fmt.Sprint(response.StatusCode, " ", strings.TrimSpace(string(body))), err
}
