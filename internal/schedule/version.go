package schedule

import (
	"slices"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/mask"
)

// recorded is a resource that has an object, as history has it last.
type recorded struct {
	address      model.Address
	resourceType string
	object       *model.Object
}

func recordOf(row *model.Resource) recorded {
	if row.Current == nil || mask.Presentable(row.Current.State).IsZero() {
		return recorded{}
	}
	return recorded{row.Address, row.Type, row.Current}
}

func (r recorded) same(other recorded) bool {
	if r.object == nil || other.object == nil {
		return r.object == other.object
	}
	return r.address == other.address && r.object.Agent == other.object.Agent &&
		(r.object == other.object || mask.Presentable(r.object.State).Equal(mask.Presentable(other.object.State)))
}

// recordVersions adds a version for each resource in a commit whose object is not
// the one that history has last.
func (s *Scheduler) recordVersions(c *model.Commit) {
	causes := make(map[model.ResourceID]model.ActionID, len(c.Ended))
	for i := range c.Ended {
		causes[c.Ended[i].Resource] = c.Ended[i].ID
	}
	record := func(id model.ResourceID, now recorded) {
		last := s.versions[id]
		if now.object == nil {
			delete(s.versions, id)
		} else {
			s.versions[id] = now
		}
		if now.same(last) {
			return
		}
		version := model.Version{Resource: id, Release: s.release.Number, Time: s.now, Action: causes[id]}
		if now.object == nil {
			now = last
		} else {
			version.Value = mask.Presentable(now.object.State)
			if last.object != nil && masksMore(version.Value, mask.Presentable(last.object.State)) {
				c.NewSecrets = append(c.NewSecrets, model.NewSecrets{Resource: id, Address: now.address, Value: version.Value})
			}
		}
		version.Address, version.Type, version.Agent = now.address, now.resourceType, now.object.Agent
		c.Versions = appendPaced(s, c.Versions, version)
	}
	for _, id := range c.Removed {
		record(id, recorded{})
	}
	for i := range c.Resources {
		record(c.Resources[i].ID, recordOf(&c.Resources[i]))
	}
}

// noteNewSecrets covers what versions cannot: an attempt that failed may have printed an argument
// that no object holds, and that is sensitive in the action which now starts.
func (s *Scheduler) noteNewSecrets(row *model.Resource, run *model.Run) {
	if last := row.Attempt; last != nil && last.Failure != nil && last.Inputs != run.Inputs && len(run.Task.Config.Sensitive) > 0 {
		s.out.Commit.NewSecrets = append(s.out.Commit.NewSecrets, model.NewSecrets{Resource: row.ID, Address: row.Address, Value: run.Task.Config})
	}
}

// masksMore reports whether a value has a sensitive part that was not sensitive in an earlier one.
func masksMore(now, before model.Value) bool {
	return slices.ContainsFunc(now.Sensitive, func(path model.Path) bool {
		return !slices.ContainsFunc(before.Sensitive, func(earlier model.Path) bool { return earlier.Covers(path) })
	})
}
