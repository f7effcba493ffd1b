package history

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/reeve/reeve/internal/testkit/testprovider/record"
)

// Promise is one of the things that must hold whatever fails.
type Promise string

// The promises.
const (
	NothingLost      Promise = "nothing acknowledged is lost"
	AllTracked       Promise = "every object is tracked, and none is made twice"
	NothingDestroyed Promise = "nothing is destroyed unasked, and order holds"
	SafeAlone        Promise = "unattended, no durable object is destroyed, made again or forgotten"
	Converges        Promise = "everything converges"
)

// Violation is a broken promise.
type Violation struct {
	Promise Promise
	Detail  string
}

func (v Violation) String() string { return fmt.Sprintf("broken promise %q: %s", v.Promise, v.Detail) }

// Check returns every violation in a history.
func Check(h History) []Violation {
	c := &checker{History: h, lives: map[string]*life{}}
	c.checkReleases()
	c.checkActions()
	c.checkProgress()
	c.replay()
	c.checkTracking()
	c.checkHost()
	for _, rest := range h.Rests {
		c.checkRest(rest)
	}
	for _, absence := range h.Absences {
		c.checkAbsence(absence)
	}
	return c.violations
}

type checker struct {
	History
	committed  []Release // by Number, which is the listed one
	lives      map[string]*life
	born       []*life // in order
	violations []Violation
}

// life is one object from its create to its delete.
type life struct {
	Object              // as of the effect that is being replayed
	created, deleted    Moment
	firstVersion        int
	createFailed, stray bool
}

const never Moment = math.MaxInt64

func (c *checker) breaks(promise Promise, format string, args ...any) {
	c.violations = append(c.violations, Violation{promise, fmt.Sprintf(format, args...)})
}

func (c *checker) checkReleases() {
	numbers := map[int][]int{}
	for _, listed := range c.Listed {
		numbers[listed.Serial] = append(numbers[listed.Serial], listed.Number)
	}
	for _, release := range c.Releases {
		found := numbers[release.Serial]
		switch {
		case len(found) > 1:
			c.breaks(NothingLost, "attempt %d was sent once, and became releases %v", release.Serial, found)
		case release.Number != 0 && !slices.Contains(found, release.Number):
			c.breaks(NothingLost, "attempt %d was acknowledged as release %d, and is listed as %v", release.Serial, release.Number, found)
		case release.Refused && len(found) > 0:
			c.breaks(NothingLost, "attempt %d was refused, and is listed as release %d", release.Serial, found[0])
		}
		for _, release.Number = range found {
			c.committed = append(c.committed, release)
		}
	}
	slices.SortFunc(c.committed, func(a, b Release) int { return cmp.Compare(a.Number, b.Number) })
}

// checkActions goes by the last report of each, since one that was given up ends again
// when its result comes after all.
func (c *checker) checkActions() {
	listed, followed := map[string]Action{}, map[string]Action{}
	for _, action := range c.Actions {
		listed[action.ID] = action
	}
	for _, action := range c.Followed {
		followed[action.ID] = action
	}
	for _, id := range slices.Sorted(maps.Keys(followed)) {
		if listed[id] != followed[id] {
			c.breaks(NothingLost, "an action was reported as %+v, and is listed as %+v", followed[id], listed[id])
		}
	}
	for _, action := range c.Actions {
		if _, ok := followed[action.ID]; !ok {
			c.breaks(NothingLost, "the stream of actions left out %+v", action)
		}
	}
}

// checkProgress demands that the database never goes back on what it held.
func (c *checker) checkProgress() {
	var last View
	revisions := map[string]int64{}
	for _, view := range c.Views {
		if view.Revision < last.Revision || view.Release < last.Release {
			c.breaks(NothingLost, "the environment went from release %d at revision %d back to release %d at revision %d",
				last.Release, last.Revision, view.Release, view.Revision)
		}
		for _, name := range slices.Sorted(maps.Keys(view.Resources)) {
			r := view.Resources[name]
			if r.Revision < revisions[r.Current] {
				c.breaks(NothingLost, "at revision %d, the record of %s (%s) went from its update %d back to %d",
					view.Revision, name, r.Current, revisions[r.Current], r.Revision)
			}
			revisions[r.Current] = r.Revision
		}
		last = view
	}
}

func (r Resource) tracks(id string) bool { return r.Current == id || slices.Contains(r.Deposed, id) }

// checkTracking follows each object through the views that were taken wholly within its
// life. Until one tracks it, its create must be open or in doubt; from then on all must.
func (c *checker) checkTracking() {
	for _, l := range c.born {
		first, _ := slices.BinarySearchFunc(c.Views, l.created+1, func(v View, at Moment) int { return cmp.Compare(v.From, at) })
		tracked := false
		for _, view := range c.Views[first:] {
			if view.To > l.deleted {
				break
			}
			r := view.Resources[l.Name]
			if r.tracks(l.ID) {
				tracked = true
				continue
			}
			if tracked {
				c.breaks(NothingLost, "%s (%s) was tracked, and at revision %d is not: %+v", l.Name, l.ID, view.Revision, r)
				break
			}
			if !r.Open && !r.Uncertain {
				c.breaks(AllTracked, "%s (%s) exists, and at revision %d nothing knows of it: %+v", l.Name, l.ID, view.Revision, r)
				break
			}
		}
	}
}

func (c *checker) checkRest(rest Rest) {
	i := slices.IndexFunc(c.committed, func(r Release) bool { return r.Number == rest.Release })
	if i < 0 {
		c.breaks(NothingLost, "release %d was the newest, and is not listed", rest.Release)
		return
	}
	declares, before := c.committed[i].Declares, len(c.violations)
	if rest.View.Release != rest.Release {
		c.breaks(Converges, "release %d was never taken up", rest.Release)
	}
	for _, name := range slices.Sorted(maps.Keys(rest.View.Resources)) {
		if r := rest.View.Resources[name]; r.Status != "deployed" {
			c.breaks(Converges, "under release %d, %s stays %s: %s", rest.Release, name, r.Status, r.Reason)
		}
	}
	if len(c.violations) > before {
		return // the rest would only follow from that
	}

	objects := map[string]Object{}
	for _, object := range rest.Objects {
		if _, declared := declares[object.Name]; !declared || rest.View.Resources[object.Name].Current != object.ID {
			c.breaks(AllTracked, "under release %d, %s (%s) is left over", rest.Release, object.Name, object.ID)
		} else {
			objects[object.Name] = object
		}
	}
	ids := func(names []string) (ids []string) {
		for _, name := range names {
			ids = append(ids, objects[name].ID)
		}
		return ids
	}
	for _, name := range slices.Sorted(maps.Keys(declares)) {
		want, got := declares[name], objects[name]
		if got.Version != want.Version || got.Generation != want.Generation ||
			!slices.Equal(got.Uses, ids(want.Uses)) || !slices.Equal(got.StandsOn, ids(want.StandsOn)) {
			c.breaks(Converges, "release %d declares %s as %+v, and its object is %+v", rest.Release, name, want, got)
		}
	}
	for _, effect := range c.Effects {
		if rest.View.To <= effect.At && effect.At < rest.Repaired && effect.Op != record.FailedCreate {
			c.breaks(Converges, "under release %d all was deployed, and a repair did %s %s", rest.Release, effect.Op, effect.Name)
		}
	}
}
