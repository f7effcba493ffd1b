package handler

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// The pauses between the reads of readUntilVisible.
const firstPause, longestPause = 100 * time.Millisecond, 5 * time.Second

// refresh reads the prior object and records what it finds.
func (a *action) refresh(ctx context.Context) (Object, error) {
	if a.task.Prior == nil {
		return a.none(), nil
	}
	stored, err := a.decodePrior(ctx)
	if err != nil {
		return Object{}, err
	}
	current, err := a.readUntilVisible(ctx, stored)
	if err != nil {
		a.conceal(stored.Value, a.priorSensitive())
		return Object{}, errors.Annotate(err, "reading")
	}
	a.original = current.Value
	if current.Exists() {
		a.stored = stored.Value
	}
	return current, a.record(current, a.sensitiveBefore(), a.task.Prior.Tainted)
}

// decodePrior returns the stored object under today's type and schema.
func (a *action) decodePrior(ctx context.Context) (Object, error) {
	prior := *a.task.Prior
	if prior.Origin == nil {
		stored, err := a.handler.Upgrade(ctx, a.call, prior)
		return stored, errors.Annotate(err, "upgrading the stored state")
	}
	stored, err := a.handler.Move(ctx, a.call, prior)
	return stored, errors.Annotatef(err, "cannot convert %s to %s, so it is left as it was (a moved block the other way takes it back)",
		prior.Origin.Address, a.task.Type)
}

// readUntilVisible reads an object, and tries again if it is not found, since a remote system may be slow
// to show a new one. It reports the object as gone only from a read that began after the task's
// VisibilityTimeout.
func (a *action) readUntilVisible(ctx context.Context, stored Object) (Object, error) {
	deadline := time.Now().Add(a.task.VisibilityTimeout)
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		last := a.task.VisibilityTimeout <= 0 || !time.Now().Before(deadline)
		current, err := a.handler.Read(ctx, a.call, stored)
		if err != nil || current.Exists() || last {
			return current, err
		}
		if pause == firstPause {
			a.call.Log.Infof("the object is new and not to be found; looking again for up to %s", a.task.VisibilityTimeout.Round(firstPause))
		}
		select {
		case <-time.After(min(pause, time.Until(deadline))):
		case <-ctx.Done():
			return Object{}, ErrWithdrawn
		}
	}
}

// importObject finds an object that exists already, and records it as it is.
func (a *action) importObject(ctx context.Context) error {
	id := a.task.ImportID
	if id == "" {
		return errors.NewNotValid(nil, "the id to import is empty")
	}
	found, err := a.handler.Import(ctx, a.call, id, a.config)
	if err != nil {
		return errors.Annotatef(err, "importing %q", id)
	}
	sensitive, current := slices.Concat(a.call.Sensitive, found.Sensitive), found.Object
	if found.Exists() {
		a.conceal(found.Value, sensitive)
		if current, err = a.handler.Read(ctx, a.call, found.Object); err != nil {
			return errors.Annotatef(err, "reading %q to import it", id)
		}
	}
	if !current.Exists() {
		return errors.Errorf("there is no %s with the id %q to import; check the id, and that the provider is configured for where it is",
			a.task.Type, id)
	}
	a.call.Log.Infof("imported %q", id)
	return a.record(current, sensitive, false)
}

// readValue reads a data source or opens an ephemeral resource. Neither changes a real object, whatever it returns.
func (a *action) readValue(ctx context.Context, doing string, read func(context.Context, Call, cty.Value) (cty.Value, error)) error {
	if err := a.handler.Validate(ctx, a.call, a.config); err != nil {
		return errors.Annotate(err, "invalid configuration")
	}
	value, err := read(ctx, a.call, a.config)
	if err != nil {
		return errors.Annotate(err, doing)
	}
	if value.IsNull() || !value.IsWhollyKnown() {
		return errors.New("the provider answered with a missing or unfinished value, which is a bug in the provider")
	}
	value, marked := value.UnmarkDeepWithPaths()
	var copies []model.Path
	for _, part := range marked {
		copies = append(copies, model.PathOf(part.Path))
	}
	a.call.Log.Infof("read")
	if err := a.record(Object{Value: value}, a.call.Sensitive, false); err != nil {
		return err
	}
	a.state.Value = a.state.Value.WithCopies(copies)
	return nil
}

// callFunction reads the data source that stands for a call of a function.
func (a *action) callFunction(ctx context.Context, caller Caller) error {
	name := a.config.GetAttr("name").AsString()
	result, err := caller.CallFunction(ctx, a.call, name, a.config.GetAttr("arguments").AsValueSlice())
	answer := map[string]cty.Value{"result": result}
	switch {
	case errors.Is(err, errors.NotValid):
		answer = map[string]cty.Value{"error": cty.StringVal(a.call.Log.Paragraph(err))}
	case err != nil:
		return errors.Annotatef(err, "calling %s", name)
	case !result.IsWhollyKnown():
		return errors.New("the provider answered with an unfinished value, which is a bug in the provider")
	}
	a.call.Log.Infof("called %s", name)
	return a.record(Object{Value: With(a.config, answer)}, a.call.Sensitive, false)
}

// contentAttributes are those of the host types that stand for the content of files.
var contentAttributes = []string{"content", "content_base64", "sha256", "size", "line", "editable", "differing"}

// stillDiffering plans an object again right after its repair, and names the attributes that still differ.
// It returns none if the object cannot be read or is not found.
func stillDiffering(ctx context.Context, h Handler, repair model.Task, state *model.State) []string {
	result := Inspect(ctx, h, model.Task{
		Kind: model.KindPlan, Type: repair.Type, Provider: repair.Provider, Config: repair.Config, Ignore: repair.Ignore, Prior: state,
		Source: repair.Source, Neighbours: repair.Neighbours,
	})
	if result.State == nil || result.Outcome != model.Succeeded && result.Outcome != model.MustReplace {
		return nil
	}
	// An attribute that is only "known after apply" follows from the others, so it is named only if there
	// are no others.
	var causes, effects []string
	for _, diff := range result.Diff {
		if strings.HasPrefix(repair.Type, "host_") && slices.Contains(contentAttributes, diff.Path) {
			continue // a file always reads back as it was written, so this is a new edit
		}
		if diff.After == model.KnownAfterApply {
			effects = append(effects, diff.Path)
		} else {
			causes = append(causes, diff.Path)
		}
	}
	if len(causes) == 0 {
		return effects
	}
	return causes
}

// Finding converts the result of a drift check into what the agent reports. The caller sets the serial.
func Finding(task model.Task, result model.Result) model.Drift {
	found := model.Drift{Resource: task.Resource}
	switch {
	case result.Outcome != model.Succeeded && result.Outcome != model.MustReplace:
		found.Error = cmp.Or(result.Message, "it ended as "+string(result.Outcome))
	case task.Kind == model.KindRead:
		if !sameStates(task.Prior, result.State) {
			found.Difference = "its value has changed"
		}
	default:
		found.Difference, found.Diff = result.Difference(), result.Diff
		found.Gone, found.Replace = result.State == nil, result.Outcome == model.MustReplace
	}
	return found
}

// sameStates reports whether both states exist, and have the same value.
func sameStates(a, b *model.State) bool {
	if a == nil || b == nil {
		return false
	}
	if a.Value.SameContent(b.Value) {
		return true
	}
	first, firstErr := codec.Decode(a.Value)
	second, secondErr := codec.Decode(b.Value)
	return firstErr == nil && secondErr == nil && Same(first, second)
}
