package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"runtime/pprof"
	"strconv"
	"strings"
	"time"

	"github.com/juju/errors"
)

// tick is the unit of the times in /proc.
const tick = 10 * time.Millisecond

// stat returns the fields of /proc/PID/stat from the state on.
func stat(pid int) ([]string, error) {
	data, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return nil, errors.Trace(err)
	}
	return strings.Fields(string(data[strings.LastIndexByte(string(data), ')')+1:])), nil
}

func checkAlive(pid int) error {
	fields, err := stat(pid)
	if err == nil && fields[0] == "Z" {
		return errors.New("it has ended")
	}
	return err
}

// cpuTime is what a process has used, with the children that it has waited for.
func cpuTime(pid int) (used time.Duration, _ error) {
	fields, err := stat(pid)
	if err != nil {
		return 0, err
	}
	for _, field := range fields[11:15] {
		ticks, err := strconv.Atoi(field)
		if err != nil {
			return 0, errors.Trace(err)
		}
		used += time.Duration(ticks) * tick
	}
	return used, nil
}

// usage is processor time. The load is the agents and the command line.
type usage struct{ controller, database, load time.Duration }

func (s *site) usage() (u usage, err error) {
	pidFile, err := os.ReadFile(s.path("postgres/data/postmaster.pid"))
	if err != nil {
		return u, errors.Trace(err)
	}
	server, _, _ := strings.Cut(string(pidFile), "\n")
	children, err := os.ReadFile(fmt.Sprintf("/proc/%s/task/%[1]s/children", server))
	if err != nil {
		return u, errors.Trace(err)
	}
	for _, field := range append(strings.Fields(string(children)), server) {
		pid, _ := strconv.Atoi(field)
		used, _ := cpuTime(pid) // a child may have ended since
		u.database += used
	}
	if u.load, err = cpuTime(os.Getpid()); err != nil {
		return u, err
	}
	u.controller, err = cpuTime(s.controller.Process.Pid)
	return u, err
}

// measure returns the processor time that work took, and saves profiles of it if those are wanted.
func (s *site) measure(ctx context.Context, name string, work func() error) (usage, error) {
	before, err := s.usage()
	if err != nil {
		return usage{}, err
	}
	stop := s.profile(ctx, name)
	err = work()
	after, usageErr := s.usage()
	return usage{after.controller - before.controller, after.database - before.database, after.load - before.load}, cmp.Or(err, usageErr, stop())
}

// peakMemory is the most that the controller has had resident.
func (s *site) peakMemory() (int64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.controller.Process.Pid))
	if err != nil {
		return 0, errors.Trace(err)
	}
	var kib int64
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	_, err = fmt.Sscan(rest, &kib)
	return kib << 10, errors.Annotate(err, "reading VmHWM")
}

// profile saves one CPU profile after another until stop, which adds the heap and the goroutines.
// `go tool pprof` merges those that it is given. The simulated agents get one too.
func (s *site) profile(ctx context.Context, name string) (stop func() error) {
	if s.profiles == "" {
		return func() error { return nil }
	}
	var own bytes.Buffer
	if err := pprof.StartCPUProfile(&own); err != nil {
		return func() error { return err }
	}
	stopped, ended := make(chan struct{}), make(chan error, 1)
	go func() {
		for i := 0; ; i++ {
			select {
			case <-stopped:
				ended <- cmp.Or(s.download(ctx, "heap?gc=1", name+".heap"), s.download(ctx, "goroutine", name+".goroutines"))
				return
			default:
			}
			if err := s.download(ctx, "profile?seconds=3", fmt.Sprintf("%s.%d.cpu", name, i)); err != nil {
				ended <- err
				return
			}
		}
	}()
	return func() error {
		close(stopped)
		pprof.StopCPUProfile()
		return cmp.Or(<-ended, os.WriteFile(filepath.Join(s.profiles, name+".agents"), own.Bytes(), 0o644))
	}
}

func (s *site) download(ctx context.Context, profile, name string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+s.admin+"/debug/pprof/"+profile, nil)
	if err != nil {
		return errors.Trace(err)
	}
	request.Header.Set("Authorization", "Bearer "+s.token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return errors.Trace(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = errors.Errorf("getting a profile: %s", data)
	}
	if err != nil {
		return err
	}
	return cmp.Or(os.MkdirAll(s.profiles, 0o755), os.WriteFile(filepath.Join(s.profiles, name), data, 0o644))
}
