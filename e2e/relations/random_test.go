package relations

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

var (
	seed  = flag.Uint64("seed", 1, "of the random order")
	steps = flag.Int("steps", 40, "how long the random order is")
)

// world is what the operators have asked for, from which follows what must come of it.
type world struct {
	random    *rand.Rand
	platform  *environment
	data      string // empty while the offer is not declared
	suspended bool
	consumers []*consumer
}

type consumer struct {
	*environment
	size                        string // empty while the relation is not declared
	granted, revoked, suspended bool
}

func (c *consumer) loseGrant() { c.granted, c.revoked, c.suspended = false, false, false }

// act does one thing, and does not wait for what follows from it. It returns "" if that
// thing cannot be done now.
func (w *world) act(step int) string {
	c := w.consumers[w.random.IntN(len(w.consumers))]
	offered := w.data != ""
	switch n := w.random.IntN(100); {
	case n < 18 && offered:
		if c.controller == w.platform.controller || c.granted && n < 6 {
			w.platform.grant(c.name)
		} else {
			c.accept(w.platform.token(c.name))
		}
		c.granted, c.revoked = true, false
		return "grant to " + c.name
	case n < 18:
	case n < 26 && c.granted:
		w.platform.revoke(c.name)
		c.revoked = true
		return "revoke from " + c.name
	case n < 26:
	case n < 34 && c.granted:
		c.suspended = !c.suspended
		w.platform.suspend(c.name, c.suspended)
		return fmt.Sprintf("suspend for %s: %t", c.name, c.suspended)
	case n < 34:
	case n < 42 && offered && (w.suspended || n < 37):
		w.suspended = !w.suspended
		w.platform.suspend("", w.suspended)
		return fmt.Sprintf("suspend for all: %t", w.suspended)
	case n < 42:
	case n < 62:
		c.size = strconv.Itoa(step)
		c.release(consuming(c.size))
		return c.name + " asks for " + c.size
	case n < 70:
		c.size = ""
		c.release("")
		return c.name + " leaves"
	case n < 84:
		w.data = "v" + strconv.Itoa(step)
		w.platform.release(offering(w.data))
		return "offer " + w.data
	case n < 87:
		w.removeOffer()
		return "remove the offer"
	case n < 91 && c.granted:
		w.platform.removeGrant(c.name)
		c.loseGrant()
		return "remove the grant to " + c.name
	case n < 91:
	default:
		c.restart()
		return "restart the controller of " + c.name
	}
	return ""
}

func (w *world) removeOffer() {
	w.platform.release("")
	w.data, w.suspended = "", false
	for _, c := range w.consumers {
		c.loseGrant()
	}
}

// disagreement returns the first way in which a side is not as it must become.
func (w *world) disagreement() string {
	workers := map[*controller][]string{}
	for _, c := range w.consumers {
		key := c.name + ".db"
		var complaint string
		switch {
		case c.size == "":
			complaint = cmp.Or(w.platform.differs(key, absent), c.differs("got", absent))
			if relations := c.status().GetRelations(); len(relations) > 0 {
				complaint = fmt.Sprint(c.name, " still has ", relations)
			}
		case !c.granted:
			if complaint = w.platform.differs(key, absent); c.lacks("db joining", "not granted") != "" {
				complaint = cmp.Or(complaint, c.lacks("db terminated", ""))
			}
		case c.revoked || c.suspended || w.suspended:
			complaint = cmp.Or(c.lacks("db suspended", ""), w.platform.lacks(c.name, " suspended: "))
		default:
			complaint = cmp.Or(c.differs("got", fmt.Sprintf("%s %s=%s", w.data, key, c.size)), w.platform.differs(key, c.size),
				c.lacks("db joined", ""), w.platform.lacks(key+" joined", ""))
		}
		if complaint != "" {
			return complaint
		}
		if c.size != "" {
			workers[c.controller] = append(workers[c.controller], "env/"+c.name+"/relation/db")
		}
	}
	if w.data != "" {
		workers[w.platform.controller] = append(workers[w.platform.controller], "env/platform/offer/db")
	}
	for _, c := range w.consumers {
		if got := c.parties(); !slices.Equal(got, workers[c.controller]) {
			return fmt.Sprintf("the workers are %q, not %q", got, workers[c.controller])
		}
	}
	return ""
}

func TestAnyOrderEndsInAgreement(t *testing.T) {
	t.Parallel()
	here, there := newController(t), newController(t)
	w := &world{
		random: rand.New(rand.NewPCG(*seed, 0)), platform: here.environment("platform"), data: "v",
		consumers: []*consumer{{environment: here.environment("near")}, {environment: there.environment("far")}},
	}
	w.platform.set("destroy_limit", "1000000")
	for _, c := range w.consumers {
		c.set("destroy_limit", "1000000")
	}
	w.platform.release(offering(w.data))
	for step := 1; step <= *steps; {
		did := w.act(step)
		if did == "" {
			continue
		}
		t.Logf("seed %d, step %d: %s", *seed, step, did)
		if step++; w.random.IntN(6) == 0 {
			eventually(t, w.disagreement)
		}
	}
	eventually(t, w.disagreement)

	for _, i := range w.random.Perm(len(w.consumers) + 1) {
		if i == len(w.consumers) {
			w.removeOffer()
		} else {
			w.consumers[i].size = ""
			w.consumers[i].release("")
		}
	}
	eventually(t, w.disagreement)
}
