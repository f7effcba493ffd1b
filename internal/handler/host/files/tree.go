package files

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/model"
)

// directoryResource is host_directory. The type that it embeds manages the directory itself, and this adds
// what that holds: the files of its source, and with purge nothing else.
//
// In its state, files has the source's files that are on the disk, as they are there. unmanaged lists what
// purge would remove.
type directoryResource struct {
	resource.Type
	copies *Copies
}

func newDirectoryResource(copies *Copies) directoryResource {
	return directoryResource{resource.FromKind(directoryKind{}, byPath(checkAbsolutePath)), copies}
}

var (
	// treeFileType is that of the elements of files. Its owner and group are null unless they are declared.
	treeFileType = cty.Object(map[string]cty.Type{
		"sha256": cty.String, "size": cty.Number, "executable": cty.Bool, "owner": cty.String, "group": cty.String,
	})
	noFiles     = cty.NullVal(cty.Map(treeFileType))
	noUnmanaged = cty.NullVal(cty.List(cty.String))
)

// treeOrigin is the private data of a directory, and the memo of its create.
type treeOrigin struct {
	resource.Origin
	// Made lists, sorted, the files and folders within it that Reeve created, and so may remove.
	Made []string `json:"made,omitempty"`
	// EditedFiles lists, sorted, the files whose content in the state was found on the disk, and not written by Reeve.
	EditedFiles []string `json:"edited_files,omitempty"`
}

func decodeTreeOrigin(data []byte) (o treeOrigin) {
	if json.Unmarshal(data, &o) != nil {
		return treeOrigin{}
	}
	return o
}

func (o treeOrigin) encode() []byte {
	data, _ := json.Marshal(o) // strings and booleans always encode
	return data
}

func has(sorted []string, name string) bool {
	_, found := slices.BinarySearch(sorted, name)
	return found
}

func sortedSet(names ...[]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(names...))))
}

// filesOf returns the attribute files of a directory, which may be no object.
func filesOf(directory cty.Value) map[string]cty.Value {
	if directory.IsNull() || !handler.Present(directory.GetAttr("files")) {
		return nil
	}
	files := map[string]cty.Value{}
	for key, file := range directory.GetAttr("files").AsValueMap() {
		if name, err := strconv.Unquote(key); err == nil && key[0] == '"' {
			key = name
		}
		files[key] = file
	}
	return files
}

// filesValue is the reverse of filesOf. It quotes a name that would not come back as it is, since the language
// normalises Unicode, and the disk does not.
func filesValue(files map[string]cty.Value) cty.Value {
	if len(files) == 0 {
		return cty.MapValEmpty(treeFileType)
	}
	byKey := map[string]cty.Value{}
	for name, file := range files {
		if cty.NormalizeString(name) != name || name[0] == '"' {
			name = strconv.QuoteToASCII(name)
		}
		byKey[name] = file
	}
	return cty.MapVal(byKey)
}

func (r directoryResource) Import(ctx context.Context, call handler.Call, path string, config cty.Value) (handler.Imported, error) {
	return byPath(checkAbsolutePath).Import(ctx, call, path, config)
}

func (r directoryResource) Read(ctx context.Context, call handler.Call, prior handler.Object) (handler.Object, error) {
	object, err := r.Type.Read(ctx, call, prior)
	if err != nil || !object.Exists() || resource.IsAbsent(prior.Value) {
		return object, err
	}
	t, files, from := newTree(call, prior.Value), filesOf(prior.Value), decodeTreeOrigin(prior.Private)
	var edited []string
	for name, file := range files {
		found, err := t.read(name)
		if err != nil {
			return handler.Object{}, err
		} else if !found.isFile() {
			delete(files, name)
			continue
		}
		if found.sha256 != resource.Text(file, "sha256") {
			edited = append(edited, name)
		}
		files[name] = t.describe(found)
	}
	if len(edited) > 0 {
		from.EditedFiles = sortedSet(from.EditedFiles, edited)
		object.Private = from.encode()
	}
	results := map[string]cty.Value{"files": noFiles, "unmanaged": noUnmanaged}
	if handler.Present(prior.Value.GetAttr("files")) {
		results["files"] = filesValue(files)
	}
	if resource.IsTrue(prior.Value, "purge") {
		unmanaged, err := t.unmanaged(slices.Collect(maps.Keys(filesOf(prior.Value))), from.Made)
		if err != nil {
			return handler.Object{}, err
		}
		results["unmanaged"] = unmanagedValue(unmanaged)
	}
	object.Value = handler.With(object.Value, results)
	return object, nil
}

// plannedResults returns the attributes files and unmanaged of a directory that matches its configuration.
func plannedResults(t *tree, goal handler.Goal) map[string]cty.Value {
	config := goal.Config
	results := map[string]cty.Value{"files": noFiles, "unmanaged": noUnmanaged}
	switch {
	case resource.IsAbsent(config):
		return results
	case !hasSource(config):
	case !config.IsWhollyKnown():
		results["files"] = cty.UnknownVal(noFiles.Type())
	case goal.Source == nil: // it is under ignore_changes
		results["files"] = goal.Prior.Value.GetAttr("files")
	default:
		files := map[string]cty.Value{}
		for _, file := range t.own(goal.Source) {
			files[file.Path] = t.declare(file)
		}
		results["files"] = filesValue(files)
	}
	if purge := config.GetAttr("purge"); !purge.IsKnown() {
		results["unmanaged"] = cty.UnknownVal(noUnmanaged.Type())
	} else if purge.RawEquals(cty.True) {
		results["unmanaged"] = unmanagedValue(nil)
	}
	return results
}

func (r directoryResource) Plan(ctx context.Context, call handler.Call, goal handler.Goal) (handler.Plan, error) {
	plan, err := r.Type.Plan(ctx, call, goal)
	if err != nil {
		return plan, err
	}
	t := newTree(call, goal.Config)
	planned := handler.With(plan.Planned.Value, plannedResults(t, goal))
	plan.Planned.Value = planned
	if resource.IsSensitive(call, model.SourceArgument) {
		plan.Sensitive = []model.Path{{"files"}}
	}
	if len(plan.ReplaceOn) > 0 || resource.IsAbsent(planned) || !goal.Config.GetAttr("path").IsKnown() {
		return plan, nil
	} else if !planned.IsWhollyKnown() {
		if !planned.GetAttr("unmanaged").IsNull() {
			plan.Remark = "it removes whatever the directory holds that nothing manages, which is known only during the deploy"
		}
		return plan, nil
	}
	earlier := decodeTreeOrigin(goal.Prior.Private)
	if memo := decodeTreeOrigin(goal.Memo); !goal.Prior.Exists() && memo.Path == t.dir {
		earlier = memo
	}
	from := treeOrigin{Origin: resource.DecodeOrigin(plan.Planned.Private), Made: earlier.Made}
	// The prior object has just been read, so if it is as planned there is no need to read every file again.
	if goal.Prior.Exists() && resource.SameAttributes(goal.Prior.Value, planned, "files", "unmanaged") {
		if goal.Source == nil {
			from.EditedFiles = earlier.EditedFiles
		}
		plan.Planned.Private = from.encode()
		return plan, nil
	}
	work, err := t.survey(goal, planned, earlier)
	if err != nil {
		return handler.Plan{}, err
	}
	// A check for drift must report a difference and not an error. The repair that follows shows the error.
	mayBeDriftCheck := goal.DryRun && (goal.Prior.Exists() || goal.Vanished != nil)
	if work.obstacle != nil && !mayBeDriftCheck {
		return handler.Plan{}, work.obstacle
	}
	from.Made, from.EditedFiles = work.made, work.edited
	plan.Planned.Private, plan.Memo, plan.Settled = from.encode(), from.encode(), plan.Settled && work.isEmpty()
	if plan.Remark = r.remark(call, work); plan.Remark != "" && plan.Overwritten.IsNull() {
		plan.Overwritten = planned
	}
	if !plan.Overwritten.IsNull() {
		plan.Overwritten = handler.With(plan.Overwritten, map[string]cty.Value{
			model.SourceArgument: noString, "purge": cty.NullVal(cty.Bool), "files": noFiles, "unmanaged": noUnmanaged,
		})
	}
	return plan, nil
}

// remark says what a change overwrites or removes although Reeve did not put it there.
func (r directoryResource) remark(call handler.Call, work treeWork) string {
	const mostNamed = 10
	list := func(names []string) string {
		if resource.IsSensitive(call, model.SourceArgument) {
			return fmt.Sprint(len(names), " in all")
		}
		text := strings.ToValidUTF8(strings.Join(names[:min(len(names), mostNamed)], ", "), "\uFFFD")
		if len(names) > mostNamed {
			text += fmt.Sprintf(" and %d more", len(names)-mostNamed)
		}
		return text
	}
	var acts []string
	if len(work.unmanaged) > 0 {
		acts = append(acts, "removes what nothing manages ("+list(work.unmanaged)+")")
	}
	if len(work.foreign) > 0 {
		acts = append(acts, "overwrites or removes content that Reeve did not write ("+list(work.foreign)+")")
	}
	if acts == nil {
		return ""
	}
	return fmt.Sprintf("it %s; a sealed copy of each file will be kept for %d days in %s", strings.Join(acts, ", and "), copyDays, r.copies.dir)
}

func (r directoryResource) Apply(ctx context.Context, call handler.Call, goal handler.Goal, plan handler.Plan) (handler.Object, error) {
	if goal.Config.IsNull() || resource.IsAbsent(goal.Config) {
		if goal.Prior.Exists() {
			if err := r.converge(ctx, call, goal, goal.Prior.Value, call.Type.Null()); err != nil {
				return handler.Object{}, err
			}
		}
		return r.Type.Apply(ctx, call, goal, plan)
	}
	object, err := r.Type.Apply(ctx, call, goal, plan)
	if err != nil {
		return object, err
	}
	if err = r.converge(ctx, call, goal, goal.Config, object.Value); err == nil {
		return object, nil
	} else if !goal.Prior.Exists() {
		return handler.Object{}, err
	}
	// The files that were made before the failure stay on record as Reeve's.
	from := decodeTreeOrigin(goal.Prior.Private)
	from.Made = sortedSet(from.Made, decodeTreeOrigin(object.Private).Made)
	goal.Prior.Private = from.encode()
	return goal.Prior, err
}

// converge makes what a directory holds match the planned value, which is null for a destroy.
func (r directoryResource) converge(ctx context.Context, call handler.Call, goal handler.Goal, declared, planned cty.Value) error {
	t := newTree(call, declared)
	work, err := t.survey(goal, planned, decodeTreeOrigin(goal.Prior.Private))
	if err == nil {
		err = work.obstacle
	}
	if err != nil || work.isEmpty() {
		return err
	}
	err = t.carryOut(ctx, work, r.copies)
	if ctx.Err() != nil && err != nil {
		return errors.WithType(err, handler.ErrNoAnswer)
	}
	return errors.Annotate(err, t.dir)
}
