package main

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/system/spawn"
)

// tool is Reeve or a peer.
type tool struct {
	name    string
	program func(options) string // a peer's
	// start returns it ready for a first deploy.
	start    func(ctx context.Context, o options, dir string) (*side, error)
	commands map[work][]string
	// declare takes the place of a workload's module, for a tool with a language of its own.
	declare func(contents []string) string
}

const unattended = " -input=false -no-color"

var (
	reeve = tool{name: "Reeve", start: startReeve, commands: map[work][]string{
		firstDeploy:  {"apply . --yes"},
		oneChange:    {"apply . --yes"},
		planAndApply: {"plan . --out ../saved", "apply ../saved"},
		readAll:      {"repair"},
	}}
	tofu = tool{name: "OpenTofu", program: func(o options) string { return o.tofu }, start: startTofu, commands: map[work][]string{
		firstDeploy:  {"apply -auto-approve" + unattended},
		oneChange:    {"apply -auto-approve -refresh=false" + unattended},
		planAndApply: {"plan -refresh=false -out=../saved" + unattended, "apply" + unattended + " ../saved"},
		readAll:      {"plan -detailed-exitcode" + unattended},
	}}
	ansible = tool{
		name: "Ansible", program: func(o options) string { return o.ansible }, start: startAnsible, declare: playbook,
		commands: map[work][]string{firstDeploy: {"--inventory=localhost, play.yml"}},
	}
)

// startTofu returns OpenTofu after `tofu init`, with its state in a local file.
func startTofu(ctx context.Context, o options, dir string) (*side, error) {
	s, err := newSide("OpenTofu", o.tofu, dir)
	if err != nil {
		return nil, err
	}
	return s, s.run(ctx, "init", "-input=false", "-no-color", "-plugin-dir="+o.providers)
}

// startAnsible makes the folder for it, which its copy module would not.
func startAnsible(_ context.Context, o options, dir string) (*side, error) {
	s, err := newSide("Ansible", o.ansible, dir)
	if err != nil {
		return nil, err
	}
	s.source = "play.yml"
	s.env = append(s.env, "ANSIBLE_PIPELINING=1", "ANSIBLE_REMOTE_TMP="+filepath.Join(dir, "tmp"), "LC_ALL=C.UTF-8")
	return s, errors.Trace(os.Mkdir(filepath.Join(dir, "out"), 0o755))
}

func startReeve(ctx context.Context, o options, dir string) (*side, error) {
	s, stop, err := newReeve(ctx, o, dir)
	if err == nil {
		s.stop = stop
	}
	return s, err
}

// newReeve returns Reeve with `reeve dev` ready, on a private PostgreSQL server and with
// every setting at its default.
func newReeve(ctx context.Context, o options, dir string) (s *side, stop func() error, err error) {
	if s, err = newSide("Reeve", o.reeve, dir); err != nil {
		return nil, nil, err
	}
	data := filepath.Join(dir, "data")
	s.env = append(s.env, "REEVE_DATA="+data)

	ctx, cancel := context.WithCancel(ctx)
	var log bytes.Buffer
	server := s.command(ctx, "dev", "--listen", "127.0.0.1:0", "--admin-listen", "127.0.0.1:0", "--provider-dir", o.providers)
	server.Stdout, server.Stderr = &log, &log
	if err := spawn.Start(server); err != nil {
		cancel()
		return nil, nil, errors.Annotate(err, "starting reeve dev")
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_ = server.Wait() // ProcessState tells it better
	}()
	stop = func() error {
		cancel()
		<-ended
		if !server.ProcessState.Success() {
			return errors.Errorf("reeve dev: %s\n%s", server.ProcessState, &log)
		}
		return nil
	}

	starting, giveUp := context.WithTimeout(ctx, time.Minute)
	defer giveUp()
	for !ready(starting, data) {
		select {
		case <-time.After(20 * time.Millisecond):
			continue
		case <-ended:
		case <-starting.Done():
		}
		_ = stop() // the log says why
		return nil, nil, errors.Errorf("reeve dev did not get ready:\n%s", &log)
	}
	return s, stop, nil
}

func ready(ctx context.Context, data string) bool {
	var endpoints struct {
		Admin string `json:"admin_listen"`
	}
	text, err := os.ReadFile(filepath.Join(data, "endpoints.json"))
	if err != nil || json.Unmarshal(text, &endpoints) != nil {
		return false
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+endpoints.Admin+"/readyz", nil)
	if err != nil {
		return false
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}
