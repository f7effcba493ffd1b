package schedule

import (
	"github.com/reeve/reeve/internal/model"
)

// recorded is a resource that has an object, as history has it last.
type recorded struct {
	address      model.Address
	resourceType string
	object       *model.Object
}

func recordOf(row *model.Resource) recorded {
	if row.Current == nil || row.Current.State.Presentable().IsZero() {
		return recorded{}
	}
	return recorded{row.Address, row.Type, row.Current}
}

func (r recorded) same(other recorded) bool {
	if r.object == nil || other.object == nil {
		return r.object == other.object
	}
	return r.address == other.address && r.object.Agent == other.object.Agent &&
		(r.object == other.object || r.object.State.Presentable().Equal(other.object.State.Presentable()))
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
			version.Value = now.object.State.Presentable()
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
