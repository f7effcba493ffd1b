//go:build linux

package faults

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reeve/reeve/e2e/internal/history"
)

// hostDesign is what a release declares on the host of the agent "default". Each number is the
// serial of the release that last changed that part.
type hostDesign struct{ file, setting, job, daemon int }

// damaging is the flaw of a command that changes the host and then fails. The next release goes back to the one before it.
const damaging = "setting"

// hostSource declares the host resources, and the two ends of a ring of relations. What they do is written
// to the environment's folder, so the disk alone tells the whole story.
func (e *environment) hostSource(d design) string {
	setting := fmt.Sprintf("echo %d >setting", d.host.setting)
	if d.flaw == damaging {
		setting = "echo damaged >setting; false"
	}
	return strings.NewReplacer(
		"DIR", strconv.Quote(e.hostDir()), "SERIAL", strconv.Itoa(d.serial), "OFFER", e.supplier().name, "SETTING", setting,
		"FILE", strconv.Itoa(d.host.file), "JOB", strconv.Itoa(d.host.job), "DAEMON", strconv.Itoa(d.host.daemon),
	).Replace(`
locals { dir = DIR }
resource "host_file" "file" {
  path    = "${local.dir}/file"
  content = "FILE"
}
resource "host_exec" "subscriber" {
  dir     = local.dir
  command = "cp file loaded"
  reeve {
    subscribe    = [host_file.file]
    on_interrupt = "retry"
  }
}
resource "host_exec" "setting" {
  dir     = local.dir
  command = "SETTING"
  reeve { on_interrupt = "retry" }
}
resource "host_exec" "job" {
  for_each = toset(["JOB"])
  dir      = local.dir
  command  = "echo ${each.key} >>jobs; sleep 0.2"
}
resource "host_process" "daemon" {
  for_each = toset(["DAEMON"])
  dir      = local.dir
  command  = ["sleep", "1000${each.key}"]
}

offer "next" {
  data    = "SERIAL"
  replies = { for key, command in host_exec.requested : key => command.stdout }
}
resource "host_exec" "requested" {
  for_each = offer.next.requests
  dir      = local.dir
  command  = "echo ${each.value} >>requested; printf ${each.value}"
  reeve { on_interrupt = "retry" }
}
relation "previous" {
  offer   = "OFFER.next"
  request = "SERIAL"
}
resource "host_exec" "offered" {
  dir     = local.dir
  command = "echo ${relation.previous.data} >>offered"
  reeve { on_interrupt = "retry" }
}
resource "host_file" "reply" {
  path    = "${local.dir}/reply"
  content = relation.previous.reply
}
`)
}

func (e *environment) hostDir() string { return e.cluster.path(e.name + "-host") }

// supplier is the environment whose offer this one takes.
func (e *environment) supplier() *environment {
	all := e.cluster.environments
	return all[(slices.Index(all, e)+len(all)-1)%len(all)]
}

// consumer is the environment that takes this one's offer.
func (e *environment) consumer() *environment {
	all := e.cluster.environments
	return all[(slices.Index(all, e)+1)%len(all)]
}

// words returns those of a file on the host. One that is missing has none.
func (e *environment) words(name string) []string {
	text, _ := os.ReadFile(filepath.Join(e.hostDir(), name))
	return strings.Fields(string(text))
}

// daemons returns the key of each that runs on the host.
func (e *environment) daemons() (keys []string) {
	processes, _ := filepath.Glob("/proc/[0-9]*") // the pattern is good
	for _, process := range processes {
		line, _ := os.ReadFile(process + "/cmdline") // it may be gone
		if _, key, ok := strings.Cut(string(line), "sleep\x001000"); ok {
			if dir, _ := os.Readlink(process + "/cwd"); dir == e.hostDir() {
				keys = append(keys, strings.TrimRight(key, "\x00"))
			}
		}
	}
	return keys
}

// lookAtHost returns what is on the host, beside what the newest releases declare. Every environment
// must be at rest by itself. What passes between them is given time to arrive.
func (e *environment) lookAtHost(timeout time.Duration, histories map[*environment]history.History) (host history.Host) {
	own, supplier, consumer := histories[e], histories[e.supplier()], histories[e.consumer()]
	d, number := e.designs[own.Newest()-1].host, strconv.Itoa
	last := func(name string) string {
		words := e.words(name)
		return strings.Join(words[max(0, len(words)-1):], "")
	}
	_ = persist(timeout, func(context.Context) error { // the history tells what never came
		host = history.Host{
			Things: []history.Thing{
				{Name: "the file", Want: number(d.file), Got: last("file")},
				{Name: "its subscriber's copy", Want: number(d.file), Got: last("loaded")},
				{Name: "the command's setting", Want: number(d.setting), Got: last("setting")},
				{Name: "the last job", Want: number(d.job), Got: last("jobs")},
				{Name: "the processes", Want: number(d.daemon), Got: strings.Join(e.daemons(), " ")},
				{Name: "the offer's data", Want: number(supplier.Newest()), Got: last("offered")},
				{Name: "the offer's reply", Want: number(own.Newest()), Got: last("reply")},
				{Name: "the consumer's request", Want: number(consumer.Newest()), Got: last("requested")},
			},
			Jobs: e.words("jobs"),
			Received: []history.Received{
				{Name: "the offer's data", Serials: e.words("offered"), Listed: supplier.Listed},
				{Name: "the consumer's request", Serials: e.words("requested"), Listed: consumer.Listed},
			},
		}
		if slices.ContainsFunc(host.Things, func(thing history.Thing) bool { return thing.Got != thing.Want }) {
			return errRestless
		}
		return nil
	})
	return host
}
