package history

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/testkit/testprovider/record"
)

// sound returns a history with no violation. Release 1 has a net, a vm that stands on
// it, and a dns that uses the vm. Release 2 replaces the net, and so the vm.
func sound() History {
	first := map[string]Declaration{
		"net": {Version: 1, Generation: 1},
		"vm":  {Version: 1, Generation: 1, StandsOn: []string{"net"}},
		"dns": {Version: 1, Generation: 1, Uses: []string{"vm"}},
	}
	second := maps.Clone(first)
	second["net"] = Declaration{Version: 2, Generation: 2}
	var (
		net1 = Object{ID: "net1", Name: "net", Version: 1, Generation: 1}
		net2 = Object{ID: "net2", Name: "net", Version: 2, Generation: 2}
		vm1  = Object{ID: "vm1", Name: "vm", Version: 1, Generation: 1, StandsOn: []string{"net1"}}
		vm2  = Object{ID: "vm2", Name: "vm", Version: 1, Generation: 1, StandsOn: []string{"net2"}}
		dns  = Object{ID: "dns1", Name: "dns", Version: 1, Generation: 1, Uses: []string{"vm1"}}
		dns2 = Object{ID: "dns1", Name: "dns", Version: 1, Generation: 1, Uses: []string{"vm2"}}
	)
	deployed := func(id string, revision int64) Resource {
		return Resource{Status: "deployed", Current: id, Revision: revision}
	}
	last := View{From: 85, To: 85, Revision: 9, Release: 2, Resources: map[string]Resource{
		"net": deployed("net2", 1), "vm": deployed("vm2", 1), "dns": deployed("dns1", 2),
	}}
	return History{
		Releases: []Release{{Serial: 1, Declares: first, Number: 1}, {Serial: 2, Sent: 35, Declares: second, Number: 2}},
		Listed:   []Listed{{1, 1}, {2, 2}},
		Effects: []Effect{
			{10, record.Create, net1}, {20, record.Create, vm1}, {30, record.Create, dns},
			{40, record.Delete, vm1}, {50, record.Delete, net1},
			{60, record.Create, net2}, {70, record.Create, vm2}, {80, record.Update, dns2},
		},
		Views: []View{
			{From: 15, To: 15, Revision: 1, Release: 1, Resources: map[string]Resource{"net": {Status: "deploying", Open: true}}},
			{From: 35, To: 35, Revision: 4, Release: 1, Resources: map[string]Resource{
				"net": deployed("net1", 1), "vm": deployed("vm1", 1), "dns": deployed("dns1", 1),
			}},
			last,
		},
		Followed: []Action{{"x", "deployed", "created"}},
		Actions:  []Action{{"x", "deployed", "created"}},
		Rests:    []Rest{{Release: 2, View: last, Objects: []Object{net2, vm2, dns2}, Repaired: 95}},
	}
}

// insert adds an effect in its place.
func (h *History) insert(at Moment, op record.Op, object Object) {
	h.Effects = append(h.Effects, Effect{at, op, object})
	slices.SortFunc(h.Effects, func(a, b Effect) int { return int(a.At - b.At) })
}

// move gives the effect at one moment another.
func (h *History) move(from, to Moment) {
	i := slices.IndexFunc(h.Effects, func(e Effect) bool { return e.At == from })
	effect := h.Effects[i]
	h.Effects = slices.Delete(h.Effects, i, i+1)
	h.insert(to, effect.Op, effect.Object)
}

// twin adds a second net, which lives from moment 12 to 17.
func (h *History) twin() {
	twin := Object{ID: "twin", Name: "net", Version: 1, Generation: 1}
	h.insert(12, record.Create, twin)
	h.insert(17, record.Delete, twin)
}

// absence adds a time with nobody there, in which the vm is hidden and held, and comes back.
func (h *History) absence() {
	first := h.Views[2]
	during := View{From: 96, To: 96, Revision: 10, Release: 2, Resources: maps.Clone(first.Resources)}
	during.Resources["vm"] = Resource{Status: "held", Current: "vm2", Revision: 1}
	last := View{From: 99, To: 99, Revision: 11, Release: 2, Resources: first.Resources}
	h.Views, h.Absences = append(h.Views, during, last), []Absence{{first, last, []string{"vm"}}}
}

func (h *History) createFirst(name string) {
	for _, release := range h.Releases {
		d := release.Declares[name]
		d.CreateFirst = true
		release.Declares[name] = d
	}
}

func TestSoundHistories(t *testing.T) {
	for name, change := range map[string]func(*History){
		"as it is":                            func(*History) {},
		"a release whose answer was lost":     func(h *History) { h.Releases[1].Number = 0 },
		"a release that never arrived":        func(h *History) { h.Releases = append(h.Releases, Release{Serial: 3, Sent: 99}) },
		"an uncertain create":                 func(h *History) { h.Views[0].Resources["net"] = Resource{Uncertain: true} },
		"a deposed object":                    func(h *History) { h.Views[1].Resources["net"] = Resource{Deposed: []string{"net1"}} },
		"a view that overlaps a delete":       func(h *History) { h.Views[1].To = 45; delete(h.Views[1].Resources, "vm") },
		"a view that overlaps a create":       func(h *History) { h.Views[0].From = 10; clear(h.Views[0].Resources) },
		"an action that was answered at last": func(h *History) { h.Followed = slices.Insert(h.Followed, 0, Action{"x", "uncertain", "none"}) },
		"a job that the operator retried":     func(h *History) { h.Host.Jobs, h.Retries = []string{"1", "1"}, []string{JobName("1")} },
		"a value that was acted on twice":     func(h *History) { h.Host.Received = []Received{{"data", []string{"1", "1", "2"}, h.Listed}} },
		"a hold that ends by itself":          (*History).absence,
		"a failed create that is replaced": func(h *History) {
			tainted := Object{ID: "half", Name: "net", Version: 1, Generation: 1}
			h.insert(1, record.Create, tainted)
			h.insert(2, record.FailedCreate, tainted)
			h.insert(3, record.Delete, tainted)
		},
		"a stray after the operator's retry": func(h *History) {
			h.twin()
			h.Retries = []string{"net"}
			h.Views[0].Resources["net"] = Resource{Current: "net1", Deposed: []string{"twin"}, Strays: []string{"twin"}}
		},
		"a successor that is made first": func(h *History) {
			h.createFirst("net")
			h.move(60, 38)
		},
	} {
		h := sound()
		change(&h)
		if violations := Check(h); len(violations) > 0 {
			t.Errorf("%s: %v", name, violations)
		}
	}
}

func TestEachViolationIsFound(t *testing.T) {
	for _, c := range []struct {
		promise Promise
		detail  string
		change  func(*History)
	}{
		{NothingLost, "acknowledged as release 2, and is listed as []", func(h *History) { h.Listed = h.Listed[:1] }},
		{NothingLost, "became releases [2 3]", func(h *History) { h.Listed = append(h.Listed, Listed{3, 2}) }},
		{NothingLost, "was refused", func(h *History) { h.Releases[1].Number, h.Releases[1].Refused = 0, true }},
		{NothingLost, "was reported as", func(h *History) { h.Actions[0].Change = "none" }},
		{NothingLost, "was reported as", func(h *History) { h.Actions = nil }},
		{NothingLost, "left out", func(h *History) { h.Followed = nil }},
		{NothingLost, "back to release 1", func(h *History) { h.Views[0].Release = 2 }},
		{NothingLost, "at revision 4", func(h *History) { h.Views[0].Revision = 5 }},
		{NothingLost, "from its update 3 back to 2", func(h *History) { h.Views[1].Resources["dns"] = Resource{Current: "dns1", Revision: 3} }},
		{NothingLost, "dns (dns1) was tracked", func(h *History) { h.Views[2].Resources["dns"] = Resource{Open: true} }},
		{NothingLost, "no listed release declares", func(h *History) { h.Effects[7].Version = 7 }},

		{AllTracked, "net (net1) exists", func(h *History) { h.Views[0].Resources["net"] = Resource{Status: "pending"} }},
		{AllTracked, "made twice", (*History).twin},
		{AllTracked, "made twice", func(h *History) { h.twin(); h.Retries = []string{"net"} }},
		{AllTracked, "made twice", func(h *History) { h.twin(); h.createFirst("net") }},
		{AllTracked, "made twice", func(h *History) { h.move(60, 38) }},
		{AllTracked, "and no create", func(h *History) { h.insert(5, record.Delete, Object{ID: "foreign"}) }},
		{AllTracked, "left over", func(h *History) { h.Rests[0].Objects = append(h.Rests[0].Objects, Object{ID: "net0", Name: "net"}) }},

		{NothingDestroyed, "no release called for that", func(h *History) { h.Releases[1].Sent = 45 }},
		{NothingDestroyed, "dns (dns1) was deleted", func(h *History) { h.insert(99, record.Delete, h.Effects[7].Object) }},
		{NothingDestroyed, "while vm (vm1) needed it", func(h *History) { h.move(40, 55) }},
		{NothingDestroyed, "while dns (dns1) needed it", func(h *History) { h.createFirst("vm") }},
		{NothingDestroyed, "vm2, which does not exist", func(h *History) { h.move(80, 65) }},
		{NothingDestroyed, "vm1, which does not exist", func(h *History) { h.insert(45, record.Update, h.Effects[2].Object) }},
		{NothingDestroyed, "still at version 1", func(h *History) {
			h.Releases[1].Declares["vm"] = Declaration{Version: 2, Generation: 1, StandsOn: []string{"net"}}
			h.insert(37, record.Update, Object{ID: "vm1", Name: "vm", Version: 2, Generation: 1, StandsOn: []string{"net1"}})
		}},

		{SafeAlone, "did create vm", func(h *History) { h.absence(); h.insert(97, record.Create, Object{ID: "vm3", Name: "vm"}) }},
		{SafeAlone, "vm lost its object", func(h *History) { h.absence(); h.Views[3].Resources["vm"] = Resource{Status: "held"} }},
		{SafeAlone, "net seemed to be gone", func(h *History) { h.absence(); h.Absences[0].Hidden = []string{"net"} }},
		{Converges, "nobody there, vm stays held", func(h *History) { h.absence(); h.Absences[0].Last = h.Views[3] }},

		{Converges, `file must be "2", and is "1"`, func(h *History) { h.Host.Things = []Thing{{"file", "2", "1"}} }},
		{AllTracked, "job 1 ran 2 times", func(h *History) { h.Host.Jobs, h.Retries = []string{"1", "2", "1"}, []string{JobName("2")} }},
		{NothingLost, "release 2 back to that of release 1", func(h *History) { h.Host.Received = []Received{{"data", []string{"2", "1"}, h.Listed}} }},
		{Converges, "never taken up", func(h *History) { h.Rests[0].View.Release = 1 }},
		{Converges, "vm stays pending: why", func(h *History) { h.Rests[0].View.Resources["vm"] = Resource{Status: "pending", Reason: "why"} }},
		{Converges, "declares dns", func(h *History) { h.Rests[0].Objects[2].Uses = []string{"vm1"} }},
		{Converges, "declares dns", func(h *History) { h.Rests[0].Objects = h.Rests[0].Objects[:2] }},
		{Converges, "a repair did update dns", func(h *History) { h.insert(90, record.Update, h.Effects[7].Object) }},
	} {
		h := sound()
		c.change(&h)
		violations := Check(h)
		if !slices.ContainsFunc(violations, func(v Violation) bool { return v.Promise == c.promise && strings.Contains(v.Detail, c.detail) }) {
			t.Errorf("want %q with %q, got %v", c.promise, c.detail, violations)
		}
	}
}
