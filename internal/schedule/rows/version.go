package rows

import (
	"slices"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/mask"
)

// History remembers the last version of each resource that has an object, so that a commit
// adds a version only for what has really changed.
type History map[model.ResourceID]version

// version is a resource as history has it last. The zero version has no object.
type version struct {
	address      model.Address
	resourceType string
	object       *model.Object
}

func versionOf(row *model.Resource) version {
	if row.Current == nil || mask.Presentable(row.Current.State).IsZero() {
		return version{}
	}
	return version{row.Address, row.Type, row.Current}
}

func (v version) same(other version) bool {
	if v.object == nil || other.object == nil {
		return v.object == other.object
	}
	return v.address == other.address && v.object.Agent == other.object.Agent &&
		(v.object == other.object || mask.Presentable(v.object.State).Equal(mask.Presentable(other.object.State)))
}

// Load notes a stored row, which history has already.
func (h History) Load(row *model.Resource) {
	if row.Current != nil {
		h[row.ID] = versionOf(row)
	}
}

// Record adds a version for each resource in a commit whose object is not the one that history has last.
func (h History) Record(c *model.Commit, release int, now time.Time) {
	causes := make(map[model.ResourceID]model.ActionID, len(c.Ended))
	for i := range c.Ended {
		causes[c.Ended[i].Resource] = c.Ended[i].ID
	}
	record := func(id model.ResourceID, next version) {
		last := h[id]
		if next.object == nil {
			delete(h, id)
		} else {
			h[id] = next
		}
		if next.same(last) {
			return
		}
		added := model.Version{Resource: id, Release: release, Time: now, Action: causes[id]}
		if next.object == nil {
			next = last // a version with no value says where the object was
		} else {
			added.Value = mask.Presentable(next.object.State)
			if last.object != nil && masksMore(added.Value, mask.Presentable(last.object.State)) {
				c.NewSecrets = append(c.NewSecrets, model.NewSecrets{Resource: id, Address: next.address, Value: added.Value})
			}
		}
		added.Address, added.Type, added.Agent = next.address, next.resourceType, next.object.Agent
		c.Versions = append(c.Versions, added)
	}
	for _, id := range c.Removed {
		record(id, version{})
	}
	for i := range c.Resources {
		record(c.Resources[i].ID, versionOf(&c.Resources[i]))
	}
}

// masksMore reports whether a value has a sensitive part that was not sensitive in an earlier one.
func masksMore(now, before model.Value) bool {
	return slices.ContainsFunc(now.Sensitive, func(path model.Path) bool {
		return !slices.ContainsFunc(before.Sensitive, func(earlier model.Path) bool { return earlier.Covers(path) })
	})
}
