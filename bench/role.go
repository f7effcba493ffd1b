package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"embed"
	stderrors "errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing/fstest"
	"time"

	"github.com/aymanbagabas/go-udiff"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/testkit/testhost"
)

//go:embed role
var roleFiles embed.FS

const (
	roleSiteFiles, roleArchiveFiles = 20, 100
	roleTimeout                     = 10 * time.Minute
)

// role is a user, a tree, an archive, a template, a line, a block and a service. Each run of each tool has a
// new host, with its own systemd.
var role = workload{shape: "role", size: 1, peer: ansible, works: []work{firstDeploy, oneChange, readAll}}

// roleSteps names each row in role/run.sh.
var roleSteps = map[work]string{firstDeploy: "first", oneChange: "change", readAll: "repair"}

// roleStep is what one step of a run took, and how it left the host.
type roleStep struct {
	took time.Duration
	host string
}

func runRole(ctx context.Context, o options, stdout, progress io.Writer) error {
	if len(o.role.works) == 0 || ctx.Err() != nil {
		return ctx.Err()
	}
	if os.Geteuid() != 0 {
		_, err := fmt.Fprintln(stdout, "\nThe role is left out: only root can give a test host a second user.")
		return errors.Trace(err)
	}
	o.workloads = []workload{o.role}
	table, err := heading(ctx, o)
	if err != nil {
		return err
	}
	var runs [2][]map[work]roleStep
	for who, count := range [...]int{ofReeve: o.runs, ofPeer: o.peerRuns} {
		t, program := reeve, o.reeve
		if who == ofPeer {
			t, program = ansible, o.ansible
		}
		for run := range count {
			steps, err := deployRole(ctx, o.work, t.name, program)
			if err != nil {
				return errors.Annotatef(err, "the role, with %s", t.name)
			}
			runs[who] = append(runs[who], steps)
			fmt.Fprintf(progress, "%s, run %d: %s %s\n", role.name(firstDeploy), run+1, t.name, show(steps[firstDeploy].took))
		}
	}
	for _, what := range o.role.works {
		row, err := roleRow(what, runs)
		if err != nil {
			return err
		}
		table += row.lines()
	}
	_, err = io.WriteString(stdout, table)
	return errors.Trace(err)
}

// roleRow gathers one step's times. It fails unless every run left its host as Ansible's first did.
func roleRow(what work, runs [2][]map[work]roleStep) (result, error) {
	row := result{workload: role, work: what}
	for who, name := range [...]string{ofReeve: reeve.name, ofPeer: ansible.name} {
		for _, steps := range runs[who] {
			if diff := udiff.Unified(ansible.name, name, runs[ofPeer][0][what].host, steps[what].host); diff != "" {
				return row, errors.Errorf("%s: the hosts differ:\n%s", role.name(what), diff)
			}
			row.times[who] = append(row.times[who], steps[what].took)
		}
	}
	return row, nil
}

// deployRole runs all the steps with one tool, on a new host below a folder.
func deployRole(ctx context.Context, below, toolName, program string) (steps map[work]roleStep, err error) {
	root, err := os.MkdirTemp(below, "bench")
	if err != nil {
		return nil, errors.Trace(err)
	}
	defer func() { err = stderrors.Join(err, os.RemoveAll(root)) }()
	if err := writeRole(filepath.Join(root, "role")); err != nil {
		return nil, err
	}
	if program, err = filepath.EvalSymlinks(program); err != nil {
		return nil, errors.Trace(err)
	}
	path, visible := "/usr/sbin:/usr/bin:/sbin:/bin", []string{program}
	if toolName == ansible.name {
		visible = installationsOf(program, filepath.Join(filepath.Dir(program), "python3"))
	} else if postgres, err := exec.LookPath("postgres"); err == nil { // otherwise Reeve looks for the system's
		postgres, _ = filepath.EvalSymlinks(postgres)
		path, visible = filepath.Dir(postgres)+":"+path, append(visible, installationsOf(postgres)...)
	}
	ctx, cancel := context.WithTimeout(ctx, roleTimeout)
	defer cancel()
	host := testhost.Host{Root: root, Visible: visible, Env: []string{
		"TOOL=" + toolName, "PROGRAM=" + program, "TOOL_PATH=" + path, "HOME=/root", "LC_ALL=C.UTF-8", "ANSIBLE_PIPELINING=1",
	}}
	if printed, err := host.Run(ctx, `PATH=$TOOL_PATH; . /role/run.sh`); err != nil {
		return nil, errors.Errorf("%v\n%s", err, printed)
	}

	steps = map[work]roleStep{}
	for what, name := range roleSteps {
		took, timeErr := os.ReadFile(filepath.Join(root, "var/steps", name+".time"))
		described, hostErr := os.ReadFile(filepath.Join(root, "var/steps", name+".host"))
		step := roleStep{host: string(described)}
		if _, err := fmt.Sscan(string(took), &step.took); err != nil || hostErr != nil {
			return nil, stderrors.Join(timeErr, hostErr, err)
		}
		steps[what] = step
	}
	return steps, nil
}

// installationsOf returns the folders that hold the bin folders of some programs, except those that every test host sees.
func installationsOf(programs ...string) (dirs []string) {
	for _, program := range programs {
		if program, err := filepath.EvalSymlinks(program); err == nil && !strings.HasPrefix(program, "/usr/") {
			dirs = append(dirs, filepath.Dir(filepath.Dir(program)))
		}
	}
	return dirs
}

// writeRole writes the files of the folder role, and the tree and the archive that they name.
func writeRole(dir string) error {
	page := func(i int) []byte { return bytes.Repeat(fmt.Appendf(nil, "line of file %d\n", i), 200) }
	made, app := fstest.MapFS{}, fstest.MapFS{
		"app-1.0/bin/serve": {Data: []byte("#!/bin/sh\nexec sleep infinity\n"), Mode: 0o755},
		"app-1.0/serve":     {Data: []byte("bin/serve"), Mode: fs.ModeSymlink | 0o777},
	}
	for _, name := range []string{"app-1.0", "app-1.0/bin", "app-1.0/lib"} {
		app[name] = &fstest.MapFile{Mode: fs.ModeDir | 0o755}
	}
	for i := range roleArchiveFiles {
		app[fmt.Sprintf("app-1.0/lib/%d", i)] = &fstest.MapFile{Data: page(i), Mode: 0o644}
	}
	for i := range roleSiteFiles {
		made[fmt.Sprintf("site/%d/%d.html", i%4, i)] = &fstest.MapFile{Data: page(i)}
	}
	var archive bytes.Buffer
	compressor := gzip.NewWriter(&archive)
	writer := tar.NewWriter(compressor)
	if err := stderrors.Join(writer.AddFS(app), writer.Close(), compressor.Close()); err != nil {
		return errors.Trace(err)
	}
	made["app.tar.gz"] = &fstest.MapFile{Data: archive.Bytes()}
	written, err := fs.Sub(roleFiles, "role")
	if err != nil {
		return errors.Trace(err)
	}
	return stderrors.Join(os.CopyFS(dir, written), os.CopyFS(dir, made))
}
