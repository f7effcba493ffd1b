package wire

import (
	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	"github.com/reeve/reeve/internal/model"
)

// noFinding is a text that no check ever finds. An agent of the first release reports a finding only if it
// differs from the text in its watch, so this makes it report its first one.
const noFinding = "?"

func encodeWatches(watches *model.Watches) *agentv1.Watches {
	if watches == nil {
		return nil
	}
	return &agentv1.Watches{
		ResetAll: watches.Reset,
		Sweeps:   each(watches.Sweeps, encodeProvider),
		Removed:  each(watches.Removed, as[string]),
		Set: each(watches.Set, func(w model.Watch) *agentv1.Watch {
			return &agentv1.Watch{
				Task: encodeTask(w.Task), Serial: w.Serial, Interval: encodeDuration(w.Interval), Difference: noFinding, TooLarge: w.TooLarge,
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
		Sweeps:  each(watches.GetSweeps(), decodeProvider),
		Removed: each(watches.GetRemoved(), as[model.ResourceID]),
		Set: each(watches.GetSet(), func(w *agentv1.Watch) model.Watch {
			return model.Watch{Task: decodeTask(w.GetTask()), Serial: w.GetSerial(), Interval: w.GetInterval().AsDuration(), TooLarge: w.GetTooLarge()}
		}),
	}
}

func encodeDrift(d model.Drift) *agentv1.Drift {
	return &agentv1.Drift{
		Resource: string(d.Resource), Serial: d.Serial, Error: Text(d.Error), Difference: Text(d.Difference),
		Diff: each(d.Diff, encodeDiff), Gone: d.Gone, Replace: d.Replace,
	}
}

func decodeDrift(d *agentv1.Drift) model.Drift {
	return model.Drift{
		Resource: model.ResourceID(d.GetResource()), Serial: d.GetSerial(), Error: clip(d.GetError()), Difference: clip(d.GetDifference()),
		Diff: boundDiff(each(d.GetDiff(), decodeDiff)), Replace: d.GetReplace(),
		Gone: d.GetGone() || d.GetDifference() == model.ObjectGone, // an agent of the first release says it only in words
	}
}
