package agent

import (
	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	"github.com/reeve/reeve/internal/model"
)

func encodeWatches(watches *model.Watches) *agentv1.Watches {
	if watches == nil {
		return nil
	}
	return &agentv1.Watches{
		ResetAll: watches.Reset,
		Removed:  each(watches.Removed, func(id model.ResourceID) string { return string(id) }),
		Set: each(watches.Set, func(w model.Watch) *agentv1.Watch {
			return &agentv1.Watch{
				Task: encodeTask(w.Task), Serial: w.Serial, Interval: encodeDuration(w.Interval), Difference: text(w.Difference),
			}
		}),
	}
}

func decodeWatches(watches *agentv1.Watches) *model.Watches {
	if watches == nil {
		return nil
	}
	return &model.Watches{
		Reset:   watches.GetResetAll(),
		Removed: each(watches.GetRemoved(), func(id string) model.ResourceID { return model.ResourceID(id) }),
		Set: each(watches.GetSet(), func(w *agentv1.Watch) model.Watch {
			return model.Watch{
				Task: decodeTask(w.GetTask()), Serial: w.GetSerial(), Interval: w.GetInterval().AsDuration(), Difference: w.GetDifference(),
			}
		}),
	}
}

func encodeDrift(d model.Drift) *agentv1.Drift {
	return &agentv1.Drift{Resource: string(d.Resource), Serial: d.Serial, Difference: text(d.Difference)}
}

func decodeDrift(d *agentv1.Drift) model.Drift {
	return model.Drift{Resource: model.ResourceID(d.GetResource()), Serial: d.GetSerial(), Difference: clip(d.GetDifference())}
}
