package wire

import (
	"cmp"

	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	peerv1 "github.com/reeve/reeve/facade/proto/reeve/peer/v1"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/packed"
)

// EncodeRelease converts a release that another controller is to plan.
func EncodeRelease(r model.Release) *peerv1.Release {
	return &peerv1.Release{
		Number: int32(r.Number), Manifest: EncodeFiles(&model.WorkFiles{Root: r.Manifest.Root, Files: r.Manifest.Files}),
		Variables: eachEntry[string](r.Variables, encodeValue), Providers: eachEntry[string](r.Providers, Text),
		Workspace: r.Workspace, Seed: r.Seed, Created: encodeTime(r.Created), Approval: encodeApproval(r.Approval),
		Author: Text(r.Author), Message: Text(r.Message), MovedBack: eachEntry[string](r.MovedBack, as[string]), Checkpoint: r.Checkpoint,
		Ephemeral: eachEntry[string](r.Ephemeral, encodeValue), SeesGenerated: r.SeesGenerated,
		Selection: &peerv1.Selection{
			Targets: each(r.Selection.Targets, as[string]), Excludes: each(r.Selection.Excludes, as[string]),
			Destroy: r.Selection.Destroy, Replace: each(r.Selection.Replace, as[string]),
		},
	}
}

// DecodeRelease is the reverse of EncodeRelease.
func DecodeRelease(r *peerv1.Release) model.Release {
	selection := r.GetSelection()
	return model.Release{
		Number: int(r.GetNumber()), Manifest: DecodeManifest(r.GetManifest()),
		Variables: eachEntry[string](r.GetVariables(), decodeValue), Providers: eachEntry[model.ProviderSource](r.GetProviders(), Text),
		Workspace: r.GetWorkspace(), Seed: r.GetSeed(), Created: decodeTime(r.GetCreated()), Approval: decodeApproval(r.GetApproval()),
		Author: r.GetAuthor(), Message: r.GetMessage(), MovedBack: eachEntry[model.Address](r.GetMovedBack(), as[model.Address]),
		Checkpoint: r.GetCheckpoint(), Ephemeral: eachEntry[string](r.GetEphemeral(), decodeValue), SeesGenerated: r.GetSeesGenerated(),
		Selection: model.Selection{
			Targets: each(selection.GetTargets(), as[model.Address]), Excludes: each(selection.GetExcludes(), as[model.Address]),
			Destroy: selection.GetDestroy(), Replace: each(selection.GetReplace(), as[model.Address]),
		},
	}
}

// EncodeAssumed converts the values that another controller's dry run is to assume.
func EncodeAssumed(assumed []model.Assumed) []*peerv1.Assumed {
	return each(assumed, func(a model.Assumed) *peerv1.Assumed {
		return &peerv1.Assumed{Relation: a.Relation, IsReply: a.IsReply, Value: encodeValue(a.Value)}
	})
}

// DecodeAssumed is the reverse of EncodeAssumed.
func DecodeAssumed(assumed []*peerv1.Assumed) []model.Assumed {
	return each(assumed, func(a *peerv1.Assumed) model.Assumed {
		return model.Assumed{Relation: a.GetRelation(), IsReply: a.GetIsReply(), Value: decodeValue(a.GetValue())}
	})
}

// EncodePlan converts a plan, with its sensitive values.
func EncodePlan(p model.Plan) *peerv1.PlanResponse {
	var texts packed.Table
	texts.Detach(p.OwnData()...)
	return &peerv1.PlanResponse{
		Changes: each(p.Changes, encodeChange), Texts: texts.Contents(),
		Outputs: each(p.Outputs, func(o model.OutputChange) *peerv1.OutputChange {
			return &peerv1.OutputChange{Name: o.Name, Before: encodeValue(o.Before), After: encodeValue(o.After), Known: o.Known, Sensitive: o.Sensitive}
		}),
		Offered: each(p.Offered, func(o model.Offered) *peerv1.Offered {
			return &peerv1.Offered{Offer: o.Offer, Key: o.Key, Value: encodeValue(o.Value)}
		}),
		Warnings: each(p.Warnings, Text), Faults: each(p.Faults, Text),
		OldestRead: encodeTime(p.OldestRead), Unread: int32(p.Unread), Approval: encodeApproval(p.Approval),
	}
}

// DecodePlan is the reverse of EncodePlan.
func DecodePlan(p *peerv1.PlanResponse) (model.Plan, error) {
	var texts packed.Table
	for _, content := range p.GetTexts() {
		texts.Add(content)
	}
	plan := model.Plan{
		Changes: each(p.GetChanges(), decodeChange),
		Outputs: each(p.GetOutputs(), func(o *peerv1.OutputChange) model.OutputChange {
			return model.OutputChange{
				Name: o.GetName(), Before: decodeValue(o.GetBefore()), After: decodeValue(o.GetAfter()), Known: o.GetKnown(), Sensitive: o.GetSensitive(),
			}
		}),
		Offered: each(p.GetOffered(), func(o *peerv1.Offered) model.Offered {
			return model.Offered{Offer: o.GetOffer(), Key: o.GetKey(), Value: decodeValue(o.GetValue())}
		}),
		Warnings: p.GetWarnings(), Faults: p.GetFaults(),
		OldestRead: decodeTime(p.GetOldestRead()), Unread: int(p.GetUnread()), Approval: decodeApproval(p.GetApproval()),
	}
	err := texts.Attach(plan.OwnData()...)
	return plan, err
}

func encodeGaps(v model.Value) []*peerv1.Gap {
	return each(v.Data.Outline().Gaps, func(gap packed.Gap) *peerv1.Gap { return &peerv1.Gap{At: int64(gap.At), Sha256: gap.Sum} })
}

func decodeDetached(v *agentv1.Value, gaps []*peerv1.Gap) model.Value {
	value := decodeValue(v)
	if len(gaps) > 0 {
		decodeGap := func(gap *peerv1.Gap) packed.Gap { return packed.Gap{At: int(gap.GetAt()), Sum: gap.GetSha256()} }
		value.Data = packed.Outline{Rest: v.GetData(), Gaps: each(gaps, decodeGap)}.Data()
	}
	return value
}

func encodeChange(c model.PlannedChange) *peerv1.PlannedChange {
	return &peerv1.PlannedChange{
		Address: Text(string(c.Address)), Type: c.Type, Agent: Text(c.Agent), Intent: string(c.Intent), Reason: Text(c.Reason),
		MovedFrom: Text(string(c.MovedFrom)), ImportId: Text(c.ImportID),
		Drifted: c.Drifted, CreateFirst: c.CreateFirst, Destroys: c.Destroys, Prevented: c.Prevented, Overwrites: c.Overwrites,
		Before: encodeValue(c.Before), After: encodeValue(c.After), Diff: each(c.Diff, encodeDiff),
		BeforeGaps: encodeGaps(c.Before), AfterGaps: encodeGaps(c.After),
		SecretSpans: each(c.SecretSpans, func(s model.SecretSpan) *peerv1.SecretSpan {
			return &peerv1.SecretSpan{Attribute: s.Attribute, Start: int64(s.Start), End: int64(s.End)}
		}),
	}
}

func decodeChange(c *peerv1.PlannedChange) model.PlannedChange {
	return model.PlannedChange{
		Address: model.Address(c.GetAddress()), Type: c.GetType(), Agent: c.GetAgent(), Intent: model.Intent(c.GetIntent()), Reason: c.GetReason(),
		MovedFrom: model.Address(c.GetMovedFrom()), ImportID: c.GetImportId(),
		Drifted: c.GetDrifted(), CreateFirst: c.GetCreateFirst(), Destroys: c.GetDestroys(), Prevented: c.GetPrevented(), Overwrites: c.GetOverwrites(),
		Before: decodeDetached(c.GetBefore(), c.GetBeforeGaps()), After: decodeDetached(c.GetAfter(), c.GetAfterGaps()),
		Diff: each(c.GetDiff(), decodeDiff),
		SecretSpans: each(c.GetSecretSpans(), func(s *peerv1.SecretSpan) model.SecretSpan {
			return model.SecretSpan{Attribute: s.GetAttribute(), Start: int(s.GetStart()), End: int(s.GetEnd())}
		}),
	}
}

func encodeApproval(a model.Approval) *peerv1.Approval {
	return &peerv1.Approval{
		All: a.All, Withheld: Text(a.Withheld), Refresh: a.Refresh,
		Addresses: each(a.Addresses, as[string]), Changes: each(a.Changes, as[string]), Recreates: each(a.Recreates, as[string]),
		Pins: eachEntry[string](a.Pins, func(p model.Pin) *peerv1.Pin {
			return &peerv1.Pin{Inputs: []byte(p.Inputs), State: encodeState(&p.State)}
		}),
	}
}

func decodeApproval(a *peerv1.Approval) model.Approval {
	return model.Approval{
		All: a.GetAll(), Withheld: a.GetWithheld(), Refresh: a.GetRefresh(),
		Addresses: each(a.GetAddresses(), as[model.Address]), Changes: each(a.GetChanges(), as[model.Address]),
		Recreates: each(a.GetRecreates(), as[model.Address]),
		Pins: eachEntry[model.Address](a.GetPins(), func(p *peerv1.Pin) model.Pin {
			return model.Pin{Inputs: model.Digest(p.GetInputs()), State: *cmp.Or(decodeState(p.GetState()), &model.State{})}
		}),
	}
}
