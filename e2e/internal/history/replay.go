package history

import (
	"slices"

	"github.com/reeve/reeve/internal/testkit/testprovider/record"
)

// replay judges each effect by the objects that existed when it began.
func (c *checker) replay() {
	var alive []*life
	for _, effect := range c.Effects {
		l := c.lives[effect.ID]
		switch {
		case effect.Op == record.Create:
			l = &life{Object: effect.Object, created: effect.At, deleted: never, firstVersion: effect.Version, stray: c.isStray(effect.Object)}
			c.checkTwins(l, alive)
			c.checkWrite(effect)
			c.lives[l.ID], c.born, alive = l, append(c.born, l), append(alive, l)
		case l == nil:
			c.breaks(AllTracked, "the ledger has a %s of %s (%s), and no create", effect.Op, effect.Name, effect.ID)
		case effect.Op == record.FailedCreate:
			l.createFailed = true
		case effect.Op == record.Update:
			c.checkWrite(effect)
			l.Object = effect.Object
		case effect.Op == record.Delete:
			alive = slices.DeleteFunc(alive, func(other *life) bool { return other == l })
			c.checkDelete(l, effect.At, alive)
			l.deleted = effect.At
		}
	}
}

// isStray reports whether an object is one of two that the operator's own retry led to,
// and was shown as such.
func (c *checker) isStray(object Object) bool {
	return slices.Contains(c.Retries, object.Name) &&
		slices.ContainsFunc(c.Views, func(v View) bool { return slices.Contains(v.Resources[object.Name].Strays, object.ID) })
}

// checkTwins allows a second object of a name only as the successor under create_before_destroy.
func (c *checker) checkTwins(l *life, alive []*life) {
	declared, _ := c.origin(l.Name, l.Version)
	for _, other := range alive {
		if other.Name == l.Name && !l.stray && !other.stray && (!declared.CreateFirst || !c.hadToGo(other, l.created)) {
			c.breaks(AllTracked, "%s was made twice: as %s at %d, and as %s at %d", l.Name, other.ID, other.created, l.ID, l.created)
		}
	}
}

// origin returns a version of a declaration, and the index of the first release that has it, or -1.
func (c *checker) origin(name string, version int) (Declaration, int) {
	for i, release := range c.committed {
		if d, ok := release.Declares[name]; ok && d.Version == version {
			return d, i
		}
	}
	return Declaration{}, -1
}

// checkWrite demands that what an object refers to exists, and is no older than the
// release that the write comes from.
func (c *checker) checkWrite(effect Effect) {
	_, first := c.origin(effect.Name, effect.Version)
	if first < 0 {
		c.breaks(NothingLost, "%s was given version %d, which no listed release declares", effect.Name, effect.Version)
		return
	}
	for _, id := range slices.Concat(effect.Uses, effect.StandsOn) {
		needed := c.lives[id]
		if needed == nil || needed.deleted != never {
			c.breaks(NothingDestroyed, "the %s of %s at %d refers to %s, which does not exist", effect.Op, effect.Name, effect.At, id)
		} else if !slices.ContainsFunc(c.committed[first:], func(r Release) bool { return r.Declares[needed.Name].Version == needed.Version }) {
			c.breaks(NothingDestroyed, "the %s of %s to version %d at %d came while %s, which it needs, was still at version %d",
				effect.Op, effect.Name, effect.Version, effect.At, needed.Name, needed.Version)
		}
	}
}

func (c *checker) checkDelete(l *life, at Moment, alive []*life) {
	if !l.stray && !c.hadToGo(l, at) {
		c.breaks(NothingDestroyed, "%s (%s) was deleted at %d, and no release called for that", l.Name, l.ID, at)
	}
	// As in OpenTofu, one that is only updated lets go of an id afterwards, unless the
	// successor is made first.
	declared, _ := c.origin(l.Name, l.Version)
	for _, other := range alive {
		if slices.Contains(other.StandsOn, l.ID) || declared.CreateFirst && slices.Contains(other.Uses, l.ID) {
			c.breaks(NothingDestroyed, "%s (%s) was deleted at %d, while %s (%s) needed it", l.Name, l.ID, at, other.Name, other.ID)
		}
	}
}

// hadToGo reports whether an object had to go by a moment: its create failed, a later
// release removed or replaced it, or the same holds for what it stands on.
func (c *checker) hadToGo(l *life, at Moment) bool {
	_, first := c.origin(l.Name, l.firstVersion)
	return l.createFailed ||
		slices.ContainsFunc(c.committed[first+1:], func(r Release) bool { return r.Sent <= at && r.Declares[l.Name].Generation != l.Generation }) ||
		slices.ContainsFunc(l.StandsOn, func(id string) bool { return c.lives[id] != nil && c.hadToGo(c.lives[id], at) })
}
