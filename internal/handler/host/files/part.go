package files

import (
	"context"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/command"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/model"
)

// partKind is a sort of part of a text file: a line or a block. Its methods do no I/O. Those that change a
// text also return the lines that they took out. Their errors are refusals.
type partKind interface {
	describe() resource.Description
	check(*resource.Checker)
	// name tells a part from the others of its file. It is "" while that is not known.
	name(declared cty.Value) (kind, name string)
	// argument names the attribute that holds the part's text, and content returns that as find would.
	argument() string
	content(declared cty.Value) string
	// find returns what a text has in the part's place.
	find(t text, declared cty.Value) (content string, found bool, err error)
	// put makes the part as declared. earlier is its state, or null.
	put(t text, declared, earlier cty.Value) (next text, lost []string, err error)
	// remove takes the part out, whoever wrote it. withdraw takes out what Reeve put there.
	remove(t text, declared cty.Value) (next text, lost []string, err error)
	withdraw(t text, state cty.Value) (next text, lost []string, err error)
}

// refusal returns the error for a file that Reeve will not edit until somebody has put it right. It must
// quote nothing from that file.
func refusal(format string, args ...any) error {
	return errors.NewNotValid(nil, fmt.Sprintf(format, args...))
}

// partResource is host_line or host_block. After drift, the argument in its state holds what was found in
// the part's place, or null if that may be secret.
type partResource struct {
	kind   partKind
	editor editor
}

func describePart(manages, destroy string, own ...resource.Attribute) resource.Description {
	path := resource.Required("path", cty.String, "The file's absolute path. A change is a replacement.")
	return resource.Description{
		Manages: manages, ImportID: "none", Destroy: destroy,
		Attributes: slices.Concat([]resource.Attribute{path}, own, []resource.Attribute{
			resource.Optional("create", cty.Bool, "Makes the file if it is missing, as `host_file` would with no `mode`. Otherwise that is an error."),
			resource.Optional("validate", command.ArgumentType, "As for `host_file`. It is given the whole file."),
			resource.Present,
			resource.Computed("editable", cty.Bool, "False if a read finds a file that Reeve [refuses to edit](#shared-files)."),
		}),
	}
}

func mayBeAbsent(config cty.Value) bool {
	return !config.GetAttr("present").IsKnown() || resource.IsAbsent(config)
}

func (r partResource) Describe() resource.Description { return r.kind.describe() }
func (partResource) Repeatable(cty.Value) bool        { return true }

func (r partResource) Check(config cty.Value) []model.Problem {
	c := &resource.Checker{Config: config}
	c.Text("path", checkFilePath)
	c.Value("validate", command.Check)
	r.kind.check(c)
	return c.Problems
}

func (r partResource) Owns(config cty.Value) string {
	file := byPath(checkFilePath).Owns(config)
	if kind, name := r.kind.name(config); file != "" && name != "" {
		return model.PartOf(file, kind, name)
	}
	return ""
}

// sighting is what a file has in the place of a part.
type sighting struct {
	file    snapshot
	found   bool
	content string
	refusal error // why the file cannot be edited
}

func (r partResource) look(declared cty.Value) (seen sighting, err error) {
	seen.file, err = takeSnapshot(pathOf(declared))
	defer seen.file.close()
	if err == nil {
		seen.content, seen.found, err = r.kind.find(parseText(seen.file.content), declared)
	}
	if errors.Is(err, errors.NotValid) {
		return sighting{refusal: errors.Annotate(err, pathOf(declared))}, nil
	}
	return seen, err
}

// shown returns the content as a value, or null if it may be secret. Nobody has declared whether the rest of
// a shared file is sensitive, so the rule is that of mayShowContent.
func (s sighting) shown(call handler.Call, path string) cty.Value {
	isText := len(s.content) <= maxShownContent && utf8.ValidString(s.content) && cty.NormalizeString(s.content) == s.content
	if len(call.Sensitive) == 0 && isText && s.file.isPublic(path) && !suggestsCredential(s.content) {
		return cty.StringVal(s.content)
	}
	return noString
}

func (r partResource) Read(_ context.Context, call handler.Call, prior handler.Object) (handler.Object, error) {
	state := prior.Value
	if !call.ReadOnly {
		removeAbandonedDraft(pathOf(state))
	}
	seen, err := r.look(state)
	drift := map[string]cty.Value{"editable": cty.BoolVal(seen.refusal == nil)}
	switch {
	case err != nil:
		return handler.Object{}, err
	case seen.refusal != nil:
	case resource.IsAbsent(state) && seen.found:
		drift["present"] = cty.True
	case resource.IsAbsent(state):
	case !seen.found:
		return handler.Object{}, nil
	case seen.content != r.kind.content(state):
		drift[r.kind.argument()] = seen.shown(call, pathOf(state))
		from := resource.DecodeOrigin(prior.Private)
		from.Edited = true
		prior.Private = from.Encode()
	}
	prior.Value = handler.With(state, drift)
	return prior, nil
}

// written returns an object's state, with no text if that is not the one that Reeve was told to write.
func (r partResource) written(object handler.Object) cty.Value {
	if from := resource.DecodeOrigin(object.Private); object.Exists() && (from.Edited || from.Path == "") {
		return handler.With(object.Value, map[string]cty.Value{r.kind.argument(): noString})
	}
	return object.Value
}

// change returns the edit that a goal calls for.
func (r partResource) change(goal handler.Goal) textChange {
	earlier := r.written(goal.Prior)
	return func(t text) (next text, losesOthers bool, err error) {
		var lost, known []string
		switch {
		case goal.Config.IsNull():
			next, lost, err = r.kind.withdraw(t, earlier)
		case resource.IsAbsent(goal.Config):
			next, lost, err = r.kind.remove(t, goal.Config)
		case goal.Config.GetAttr(r.kind.argument()).IsNull():
			// Only ignore_changes leads here: the part keeps a text that the state does not hold.
			_, _, err = r.kind.find(t, goal.Config)
			return t, false, err
		default:
			next, lost, err = r.kind.put(t, goal.Config, earlier)
		}
		for _, declared := range []cty.Value{earlier, goal.Config} {
			if !declared.IsNull() {
				known = append(known, parseText(r.kind.content(declared)).texts()...)
			}
		}
		return next, slices.ContainsFunc(lost, func(line string) bool { return !slices.Contains(known, line) }), err
	}
}

func (r partResource) Plan(_ context.Context, call handler.Call, goal handler.Goal) (handler.Plan, error) {
	config, path, argument := goal.Config, pathOf(goal.Config), r.kind.argument()
	plan := handler.Plan{Planned: handler.Object{Value: handler.With(config, map[string]cty.Value{"editable": cty.True})}}
	if goal.Prior.Exists() {
		plan.ReplaceOn = r.replacements(goal.Prior.Value, config)
	}
	if len(plan.ReplaceOn) > 0 || !config.IsWhollyKnown() {
		return plan, nil
	}
	seen, err := r.look(config)
	switch {
	case err != nil:
		return handler.Plan{}, err
	case seen.refusal != nil && goal.DryRun && goal.Prior.Exists():
		// A check for drift must report a difference and not an error. The repair that follows shows the error.
		plan.Remark = "it will fail: " + seen.refusal.Error()
		return plan, nil
	case seen.refusal != nil:
		return handler.Plan{}, seen.refusal
	}
	next, losesOthers, err := r.change(goal)(parseText(seen.file.content))
	if err != nil {
		return handler.Plan{}, errors.Annotate(err, path)
	}

	from := resource.ChooseOrigin(goal, resource.Origin{Path: path, Created: !seen.found})
	from.Edited = resource.DecodeOrigin(goal.Prior.Private).Edited && !resource.IsAbsent(config) &&
		resource.SameAttributes(goal.Prior.Value, config, argument) && seen.content == r.kind.content(config)
	if earlier := r.written(goal.Prior); !earlier.IsNull() && seen.found && r.Owns(earlier) != r.Owns(config) && seen.content != r.kind.content(earlier) {
		from.Created = false // it turns to a line that is somebody else's
	}
	plan.Planned.Private, plan.Memo = from.Encode(), from.Encode()
	// A create that was cut off may have made its edit without reporting it, so its retry counts as a change.
	plan.Settled = next.String() == seen.file.content && resource.DecodeOrigin(goal.Memo).Path != path

	switch {
	case plan.Settled:
	case !seen.file.exists() && !resource.IsTrue(config, "create"):
		plan.Remark = "there is no such file yet, so something must bring it first"
	case losesOthers:
		plan.Remark = fmt.Sprintf("it takes out lines that Reeve did not write; a sealed copy of the file will be kept for %d days in %s",
			copyDays, r.editor.copies.dir)
	}
	if !plan.Settled && seen.found && !goal.Prior.Exists() {
		found := map[string]cty.Value{argument: seen.shown(call, path)}
		if resource.IsAbsent(config) {
			found["present"] = cty.True
		}
		plan.Overwritten = handler.With(plan.Planned.Value, found)
	}
	return plan, nil
}

// replacements returns the arguments whose change makes it another part altogether.
func (partResource) replacements(state, config cty.Value) (paths []model.Path) {
	if !config.GetAttr("path").IsKnown() || pathOf(state) != pathOf(config) {
		paths = append(paths, model.Path{"path"})
	}
	if config.Type().HasAttribute("marker") {
		was, _ := markersOf(state)
		if is, _ := markersOf(config); is != was {
			paths = append(paths, model.Path{"marker"})
		}
	}
	return paths
}

func (r partResource) Apply(ctx context.Context, call handler.Call, goal handler.Goal, plan handler.Plan) (handler.Object, error) {
	declared := goal.Config
	if declared.IsNull() {
		declared = goal.Prior.Value
		if !resource.DecodeOrigin(goal.Prior.Private).Created {
			call.Log.Infof("left %s as it is, because Reeve did not add this to it", pathOf(declared))
			return handler.Object{}, nil
		}
	}
	if err := r.editor.edit(ctx, call, declared, r.kind.argument(), r.change(goal)); err != nil {
		return handler.Object{}, errors.Annotate(err, pathOf(declared))
	}
	return plan.Planned, nil
}
