package wire

import (
	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/packed"
)

func encodeTask(t model.Task) *agentv1.Task {
	return &agentv1.Task{
		Action:     string(t.Action),
		Resource:   string(t.Resource),
		Address:    string(t.Address),
		Kind:       string(t.Kind),
		Release:    int32(t.Release),
		Type:       t.Type,
		Provider:   encodeProvider(t.Provider),
		Config:     encodeValue(t.Config),
		Prior:      encodeState(t.Prior),
		Ignore:     each(t.Ignore, encodePath),
		Triggered:  t.Triggered,
		MayReplace: t.MayReplace,
		Memo:       t.Memo,
		Replace:    t.Replace,
		Patience:   encodeDuration(t.VisibilityTimeout),
		ImportId:   t.ImportID,
		Commands:   each(t.Commands, encodeCommand),
		NoCreate:   t.NoCreate,
		NoUpdate:   t.NoUpdate,
		MustClaim:  t.MustClaim,
		Claim:      t.Claim,
		Ephemerals: string(t.Ephemerals),
		Source:     encodeSource(t.Source),
		Neighbours: t.Neighbours,
	}
}

func decodeTask(t *agentv1.Task) model.Task {
	return model.Task{
		Action:            model.ActionID(t.GetAction()),
		Resource:          model.ResourceID(t.GetResource()),
		Address:           model.Address(t.GetAddress()),
		Kind:              model.Kind(t.GetKind()),
		Release:           int(t.GetRelease()),
		Type:              t.GetType(),
		Provider:          decodeProvider(t.GetProvider()),
		Config:            decodeValue(t.GetConfig()),
		Prior:             decodeState(t.GetPrior()),
		Ignore:            each(t.GetIgnore(), decodePath),
		Triggered:         t.GetTriggered(),
		MayReplace:        t.GetMayReplace(),
		Memo:              t.GetMemo(),
		Replace:           t.GetReplace(),
		VisibilityTimeout: t.GetPatience().AsDuration(),
		ImportID:          t.GetImportId(),
		Commands:          each(t.GetCommands(), decodeCommand),
		NoCreate:          t.GetNoCreate(),
		NoUpdate:          t.GetNoUpdate(),
		MustClaim:         t.GetMustClaim(),
		Claim:             t.GetClaim(),
		Ephemerals:        model.Inclusion(t.GetEphemerals()),
		Source:            decodeSource(t.GetSource()),
		Neighbours:        t.GetNeighbours(),
	}
}

func encodeClaim(c model.Claim) *agentv1.Claim {
	return &agentv1.Claim{Action: string(c.Action), Token: c.Token}
}

func decodeClaim(c *agentv1.Claim) model.Claim {
	return model.Claim{Action: model.ActionID(c.GetAction()), Token: clip(c.GetToken())}
}

func encodeProvider(p model.Provider) *agentv1.Provider {
	return &agentv1.Provider{Name: string(p.Name), Source: string(p.Source), Version: p.Version, Config: encodeValue(p.Config), Hashes: p.Hashes}
}

func decodeProvider(p *agentv1.Provider) model.Provider {
	return model.Provider{
		Name: model.ProviderName(p.GetName()), Source: model.ProviderSource(p.GetSource()), Version: p.GetVersion(),
		Config: decodeValue(p.GetConfig()), Hashes: p.GetHashes(),
	}
}

func encodeResult(r model.Result) *agentv1.Result {
	return &agentv1.Result{
		Action:      string(r.Action),
		Outcome:     string(r.Outcome),
		Change:      string(r.Change),
		State:       encodeState(r.State),
		Planned:     encodeValue(r.Planned),
		Overwritten: encodeValue(r.Overwritten),
		Memo:        r.Memo,
		Uncured:     each(r.StillDiffers, Text),
		Message:     Text(r.Message),
		Diff:        each(r.Diff, encodeDiff),
		Logs:        each(r.Logs, encodeLogLine),
		Ended:       encodeTime(r.Ended),
		Cancelled:   r.Cancelled,
		Claim:       r.Claim,
	}
}

func decodeResult(r *agentv1.Result) model.Result {
	return bound(model.Result{
		Action:       model.ActionID(r.GetAction()),
		Outcome:      model.Outcome(r.GetOutcome()),
		Change:       model.Change(r.GetChange()),
		State:        decodeState(r.GetState()),
		Planned:      decodeValue(r.GetPlanned()),
		Overwritten:  decodeValue(r.GetOverwritten()),
		Memo:         r.GetMemo(),
		StillDiffers: r.GetUncured(),
		Message:      r.GetMessage(),
		Diff:         each(r.GetDiff(), decodeDiff),
		Logs:         each(r.GetLogs(), decodeLogLine),
		Ended:        decodeTime(r.GetEnded()),
		Cancelled:    r.GetCancelled(),
		Claim:        clip(r.GetClaim()),
	})
}

func encodeDiff(d model.AttributeDiff) *agentv1.AttributeDiff {
	return &agentv1.AttributeDiff{
		Path: Text(d.Path), Before: Text(d.Before), After: Text(d.After), Replaces: d.Replaces, Drifted: d.Drifted, Declared: d.Declared,
	}
}

func decodeDiff(d *agentv1.AttributeDiff) model.AttributeDiff {
	return model.AttributeDiff{
		Path: d.GetPath(), Before: d.GetBefore(), After: d.GetAfter(), Replaces: d.GetReplaces(), Drifted: d.GetDrifted(), Declared: d.GetDeclared(),
	}
}

func encodeState(s *model.State) *agentv1.State {
	if s == nil {
		return nil
	}
	return &agentv1.State{
		Value:           encodeValue(s.Value),
		Raw:             s.Raw,
		SchemaVersion:   s.SchemaVersion,
		Private:         s.Private,
		Identity:        encodeValue(s.Identity),
		IdentityVersion: s.IdentityVersion,
		Tainted:         s.Tainted,
		Origin:          encodeOrigin(s.Origin),
	}
}

func decodeState(s *agentv1.State) *model.State {
	if s == nil {
		return nil
	}
	return &model.State{
		Value:           decodeValue(s.GetValue()),
		Raw:             s.GetRaw(),
		SchemaVersion:   s.GetSchemaVersion(),
		Private:         s.GetPrivate(),
		Identity:        decodeValue(s.GetIdentity()),
		IdentityVersion: s.GetIdentityVersion(),
		Tainted:         s.GetTainted(),
		Origin:          decodeOrigin(s.GetOrigin()),
	}
}

func encodeOrigin(o *model.Origin) *agentv1.Origin {
	if o == nil {
		return nil
	}
	return &agentv1.Origin{Address: string(o.Address), Source: string(o.Source)}
}

func decodeOrigin(o *agentv1.Origin) *model.Origin {
	if o == nil {
		return nil
	}
	return &model.Origin{Address: model.Address(o.GetAddress()), Source: model.ProviderSource(o.GetSource())}
}

func encodeValue(v model.Value) *agentv1.Value {
	if v.IsZero() {
		return nil
	}
	return &agentv1.Value{
		Type: v.Type, Data: v.Data.Bytes(), Sensitive: each(v.Sensitive, encodePath), Copies: each(v.Copies, encodePath), Inner: each(v.Inner, encodePath),
	}
}

func decodeValue(v *agentv1.Value) model.Value {
	return model.Value{
		Type: model.SharedType(v.GetType()), Data: packed.New(v.GetData()), Sensitive: each(v.GetSensitive(), decodePath), Copies: each(v.GetCopies(), decodePath),
		Inner: each(v.GetInner(), decodePath),
	}
}

func encodePath(p model.Path) *agentv1.Path { return &agentv1.Path{Steps: p} }

func decodePath(p *agentv1.Path) model.Path { return p.GetSteps() }
