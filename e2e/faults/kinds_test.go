//go:build linux

package faults

import (
	"syscall"

	"github.com/reeve/reeve/e2e/internal/proxy"
	"github.com/reeve/reeve/internal/testkit/testprovider/record"
)

var kinds = []kind{
	{"controller: kill", 4, 10, func(t target) heal { return t.controller.end(syscall.SIGKILL) }},
	{"controller: stop", 2, 0, func(t target) heal { return t.controller.end(syscall.SIGTERM) }},
	{"controller: freeze", 4, 8, func(t target) heal { return t.controller.freeze() }},
	{"controller: set its clock wrong", 3, 8, func(t target) heal { return t.controller.clock.jump(t.jump) }},

	{"agent: kill", 14, 30, func(t target) heal { return t.agent.end(syscall.SIGKILL) }},
	{"agent: stop", 3, 0, func(t target) heal { return t.agent.end(syscall.SIGTERM) }},
	{"agent: freeze", 8, 10, func(t target) heal { return t.agent.freeze() }},
	{"agent: fill its disk", 4, 0, func(t target) heal { return t.agent.fillDisk(false) }},
	{"agent: fill its disk, copy-on-write", 5, 0, func(t target) heal { return t.agent.fillDisk(true) }},
	{"agent: lose power", 6, 30, func(t target) heal { return t.agent.losePower() }},
	{"agent: roll its folder back", 4, 10, func(t target) heal { return t.agent.rollBack() }},
	{"agent: clone its folder", 4, 10, func(t target) heal { return t.clone(t.agent) }},
	{"agent: set its clock wrong", 3, 8, func(t target) heal { return t.agent.clock.jump(t.jump) }},

	{"provider: kill", 8, 0, func(t target) heal {
		if provider := t.agent.provider(); provider != nil && provider.Kill() == nil {
			return nothing
		}
		return nil
	}},
	{"provider: freeze", 6, 0, func(t target) heal { return freeze(t.agent.provider()) }},
	{"provider: fail changes", 2, 0, misbehave(record.Fail)},
	{"provider: fail half way", 2, 0, misbehave(record.FailPartly)},
	{"provider: fail reads and plans", 2, 0, misbehave(record.FailReads, record.FailPlans)},
	{"provider: panic after a change", 1, 0, misbehave(record.PanicAfter)},

	{"PostgreSQL: restart", 1, 0, func(t target) heal { return t.database.end(syscall.SIGINT) }},
	{"PostgreSQL: kill", 1, 0, func(t target) heal { return t.database.end(syscall.SIGKILL) }},

	{"links to a controller: cut", 4, 0, func(t target) heal { return cut(t.controller.front) }},
	{"links to a controller: partition", 3, 10, func(t target) heal { return always(t.controller.front.Partition(proxy.Both)) }},
	{"links to a controller: lose its answers", 2, 0, func(t target) heal { return lose(t.controller.front, proxy.Answers) }},
	{"links to a controller: lose its requests", 2, 0, func(t target) heal { return lose(t.controller.front, proxy.Requests) }},
	{"links to PostgreSQL: cut", 2, 0, func(t target) heal { return cut(t.controller.back) }},
	{"links to PostgreSQL: partition", 3, 6, func(t target) heal { return always(t.controller.back.Partition(proxy.Both)) }},
	{"links to PostgreSQL: lose its answers", 2, 0, func(t target) heal { return lose(t.controller.back, proxy.Answers) }},
	{"links to PostgreSQL: deliver a dead controller's writes late", 2, 0, haunt},
}

func nothing() error { return nil }

func always(undo func()) heal {
	return func() error {
		undo()
		return nil
	}
}

func cut(p *proxy.Proxy) heal {
	if p.Cut() == 0 {
		return nil
	}
	return nothing
}

// lose lets one side go on as if all were well, and then drops what it sent.
func lose(p *proxy.Proxy, flow proxy.Flow) heal {
	release := p.Delay(flow)
	return always(func() {
		p.Cut()
		release()
	})
}

// haunt holds back a controller's queries, kills it, and lets them arrive once its
// successor has got on with the work.
func haunt(t target) heal {
	release := t.controller.back.Delay(proxy.Requests)
	return func() error {
		defer release()
		revive := t.controller.end(syscall.SIGKILL)
		if revive == nil {
			return nil
		}
		err := revive()
		t.environment.awaitWork()
		return err
	}
}

// misbehave makes the provider fail for about half of an environment's objects.
func misbehave(faults ...record.Fault) func(target) heal {
	return func(t target) heal {
		turn := func(on bool) (err error) {
			for _, name := range objectNames {
				for _, fault := range faults {
					if name[len(name)-1]%2 == t.object[len(t.object)-1]%2 && err == nil {
						err = t.environment.ledger.Switch(name, fault, on)
					}
				}
			}
			return err
		}
		err := turn(true)
		return func() error {
			if err != nil {
				return err
			}
			return turn(false)
		}
	}
}
