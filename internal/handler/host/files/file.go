package files

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/command"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/atomicfile"
)

var noString = cty.NullVal(cty.String)

// fileResource is host_file. In its state, sha256 is the hash of the file on disk, or null if no readable,
// regular file is there. After drift, content and content_base64 are both null if the new content is too
// long for the state, or is not text where text is needed.
type fileResource struct {
	resource.Naming
	workDir string
	copies  *Copies
}

func (fileResource) Describe() resource.Description {
	return resource.Description{
		Manages: "a file's content and access", ImportID: "the path", Destroy: "removes it",
		Attributes: []resource.Attribute{
			resource.Required("path", cty.String, "Absolute. A change is a replacement. Missing parents are created with mode 0755."),
			resource.Optional("content", cty.String, "The content, as text. Set exactly one of this, `content_base64` and `source`, unless `present = false`."),
			resource.Optional("content_base64", cty.String, "The content, in base64."),
			resource.Source(model.SourceIsFile, "A file of the release that has the content, by a path as `file()` takes it.").Added(),
			resource.Optional("mode", cty.String, "Three or four octal digits; the umask plays no part. "+
				"If unset, an existing file keeps its mode and a new one gets 0644, or 0600 if its content is sensitive."),
			resource.Optional("owner", cty.String, "A name or a number. If unset, an existing file keeps its own."),
			resource.Optional("group", cty.String, "As for `owner`."),
			resource.Optional("validate", command.ArgumentType, "Must accept new content, within 5 minutes, before it is put in place. "+
				"`%s` stands for the temporary file, whose path is otherwise appended."),
			resource.Present,
			resource.Computed("sha256", cty.String, "The hash of the content, in hex. It is sensitive if the content is."),
			resource.Computed("size", cty.Number, "With `source`: the size of the content, in bytes.").Added(),
		},
	}
}

func (fileResource) Check(config cty.Value) []model.Problem {
	c := &resource.Checker{Config: config}
	c.Text("path", checkFilePath)
	checkAccess(c)
	c.Text("content_base64", func(string) error { _, err := contentOf(config); return err })
	c.Text(model.SourceArgument, resource.CheckWord)
	c.Value("validate", command.Check)
	content, encoded := config.GetAttr("content"), config.GetAttr("content_base64")
	switch {
	case handler.Present(content) && handler.Present(encoded):
		c.Refuse("content_base64", "cannot be set together with content")
	case handler.Present(config.GetAttr(model.SourceArgument)) && (handler.Present(content) || handler.Present(encoded)):
		c.Refuse(model.SourceArgument, "cannot be set together with content or content_base64")
	case !hasContent(config) && !hasSource(config) && config.GetAttr("present").IsKnown() && !resource.IsAbsent(config):
		c.Refuse("", `set content, content_base64 or source (content = "" makes an empty file), or present = false`)
	}
	return c.Problems
}

func hasContent(file cty.Value) bool {
	return !file.GetAttr("content").IsNull() || !file.GetAttr("content_base64").IsNull()
}

func contentOf(file cty.Value) ([]byte, error) {
	if file.GetAttr("content_base64").IsNull() {
		return []byte(resource.Text(file, "content")), nil
	}
	content, err := base64.StdEncoding.DecodeString(resource.Text(file, "content_base64"))
	return content, errors.Annotate(err, "must be base64")
}

// Import takes only a regular file. Without a configuration its content is left out, since that may be secret.
func (r fileResource) Import(ctx context.Context, call handler.Call, path string, config cty.Value) (handler.Imported, error) {
	imported, err := r.Naming.Import(ctx, call, path, config)
	if err != nil {
		return handler.Imported{}, err
	}
	found, err := statEntry(path)
	if err != nil || !found.exists {
		return handler.Imported{}, err
	}
	if !found.isFile() {
		return handler.Imported{}, errors.Errorf("it is %s, not a file", found.describe())
	}
	imported.Sensitive = sensitiveResults(call)
	return imported, nil
}

// sensitiveResults makes sha256 sensitive if the content is, since a short secret can be guessed from its
// hash.
func sensitiveResults(call handler.Call) []model.Path {
	if resource.IsSensitive(call, "content", "content_base64") {
		return []model.Path{{"sha256"}}
	} else if hasSecretContent(call) {
		return []model.Path{{"sha256"}, {"size"}}
	}
	return nil
}

func (fileResource) Read(_ context.Context, call handler.Call, prior handler.Object) (handler.Object, error) {
	if !call.ReadOnly {
		removeAbandonedDraft(pathOf(prior.Value))
	}
	found, err := entryOf(prior.Value)
	drift := map[string]cty.Value{}
	switch {
	case err != nil:
		return handler.Object{}, err
	case resource.IsAbsent(prior.Value) && found.exists:
		drift["present"] = cty.True
	case resource.IsAbsent(prior.Value):
	case !found.exists:
		return handler.Object{}, nil
	case found.sha256 == "":
		drift["sha256"] = noString
	default:
		drift = driftOf(prior.Value, found)
		if _, edited := drift["sha256"]; edited && resource.IsSensitive(call, model.SourceArgument) {
			drift["content"] = noString // which is not marked as sensitive
		}
	}
	if _, edited := drift["sha256"]; edited {
		from := resource.DecodeOrigin(prior.Private)
		from.Edited = true
		prior.Private = from.Encode()
	}
	prior.Value = handler.With(prior.Value, drift)
	return prior, nil
}

// entryOf returns what is at a file's path. A file that should not exist is not read, since its content may
// be secret.
func entryOf(file cty.Value) (entry, error) {
	if resource.IsAbsent(file) {
		return statEntry(pathOf(file))
	}
	return readEntry(pathOf(file))
}

// driftOf returns the managed attributes in which a regular file differs from its state. An attribute that
// is only spelt another way, such as a mode of "644", does not differ.
func driftOf(state cty.Value, found entry) map[string]cty.Value {
	drift := accessDrift(state, found.access)
	if found.sha256 != resource.Text(state, "sha256") {
		drift["sha256"], drift["content"], drift["content_base64"] = cty.StringVal(found.sha256), noString, noString
		if hasSource(state) {
			drift["size"] = cty.NumberIntVal(found.size)
		}
		// The content goes only into the attribute that held the old one, so that it stays as sensitive as
		// that. That of a source goes into content, if it is short.
		switch content := string(found.content); {
		case found.content == nil:
		case !state.GetAttr("content_base64").IsNull():
			drift["content_base64"] = cty.StringVal(base64.StdEncoding.EncodeToString(found.content))
		case hasSource(state) && (len(content) > maxShownContent || strings.ContainsRune(content, 0)):
		case (hasSource(state) || !state.GetAttr("content").IsNull()) && utf8.ValidString(content) && cty.NormalizeString(content) == content:
			drift["content"] = cty.StringVal(content)
		}
	}
	return drift
}

func (r fileResource) Plan(_ context.Context, call handler.Call, goal handler.Goal) (handler.Plan, error) {
	sum, err := plannedSum(goal)
	if err != nil {
		return handler.Plan{}, err
	}
	planned := handler.With(goal.Config, map[string]cty.Value{"sha256": sum, "size": plannedSize(goal, sum)})
	plan := handler.Plan{Planned: handler.Object{Value: planned}, Sensitive: sensitiveResults(call)}
	path := pathOf(planned)
	if goal.Prior.Exists() && path != pathOf(goal.Prior.Value) {
		plan.ReplaceOn = []model.Path{{"path"}}
		return plan, nil
	}
	if !planned.IsWhollyKnown() {
		plan.Overwritten, plan.Remark = r.overwritten(call, goal, planned)
		return plan, nil
	}

	found, err := statEntry(path)
	// A check for drift must report a difference and not an error. The repair that follows shows the
	// error.
	mayBeDriftCheck := goal.DryRun && goal.Prior.Exists()
	if err == nil && !mayBeDriftCheck {
		err = found.checkReplaceable(path)
	}
	if err != nil {
		return handler.Plan{}, err
	}
	memo := resource.DecodeOrigin(goal.Memo)
	from := resource.ChooseOrigin(goal, resource.Origin{Path: path, Created: !found.exists})
	wasEdited := resource.DecodeOrigin(goal.Prior.Private).Edited
	from.Edited = wasEdited && !resource.IsAbsent(planned) && resource.SameAttributes(goal.Prior.Value, planned, "sha256")
	plan.Planned.Private, plan.Memo = from.Encode(), from.Encode()
	if !goal.DryRun && !goal.Prior.Exists() {
		removeAbandonedDraft(path)
	}
	// A create that was cut off may have written the file without reporting it, so its retry counts as a
	// change.
	plan.Settled = memo.Path != path && isSettled(goal, planned, found)
	if !plan.Settled {
		plan.Overwritten, plan.Remark = r.overwritten(call, goal, planned)
	}
	return plan, nil
}

// plannedSum returns the sha256 that the file will have.
func plannedSum(goal handler.Goal) (cty.Value, error) {
	config := goal.Config
	switch {
	case resource.IsAbsent(config):
		return noString, nil
	case slices.ContainsFunc([]string{"present", "content", "content_base64", model.SourceArgument}, func(name string) bool { return !config.GetAttr(name).IsKnown() }):
		return cty.UnknownVal(cty.String), nil
	case goal.Source != nil:
		return cty.StringVal(goal.Source.Files[0].SHA256), nil
	case !hasContent(config):
		// Only ignore_changes leads here: the file keeps a content that the state cannot hold.
		if !goal.Prior.Exists() || goal.Prior.Value.GetAttr("sha256").IsNull() {
			return noString, errors.New("there is no file and, under ignore_changes, no content to write; replace the resource")
		}
		return goal.Prior.Value.GetAttr("sha256"), nil
	}
	content, err := contentOf(config)
	sum := sha256.Sum256(content)
	return cty.StringVal(hex.EncodeToString(sum[:])), errors.Annotate(err, "content_base64")
}

// isSettled reports whether the entry on disk is as planned already.
func isSettled(goal handler.Goal, planned cty.Value, found entry) bool {
	if resource.IsAbsent(planned) {
		return !found.exists
	}
	want, err := declaredAccess(planned)
	if err != nil || !found.isFile() || want.or(found.access) != found.access {
		return false
	}
	if goal.Prior.Exists() && !goal.Prior.Value.GetAttr("sha256").IsNull() {
		return resource.SameAttributes(goal.Prior.Value, planned, "sha256")
	}
	found, err = readEntry(pathOf(planned))
	return err == nil && found.sha256 == resource.Text(planned, "sha256")
}

func (r fileResource) Apply(ctx context.Context, call handler.Call, goal handler.Goal, plan handler.Plan) (handler.Object, error) {
	if goal.Config.IsNull() {
		return handler.Object{}, r.removeOwnFile(call, goal.Prior)
	}
	planned := plan.Planned.Value
	path := pathOf(planned)
	found, err := entryOf(planned)
	if err == nil {
		err = found.checkReplaceable(path)
	}
	object := identify(plan.Planned, goal)
	switch {
	case err != nil:
	case resource.IsAbsent(planned):
		if err = unlink(path); err == nil {
			call.Log.Infof("removed %s", path)
		}
	case !hasContent(planned) && goal.Source == nil || found.sha256 == resource.Text(planned, "sha256"):
		var want access
		if want, err = declaredAccess(planned); err == nil {
			err = setFileAccess(path, want)
		}
	default:
		if err = makeReadable(path, found); err == nil {
			err = r.write(ctx, call, goal, planned, found)
		}
		if err == nil {
			// The file is in place now, so the object is returned even if the sync fails.
			return object, atomicfile.SyncFolder(filepath.Dir(path))
		}
	}
	if err != nil {
		return handler.Object{}, errors.Annotate(err, path)
	}
	return object, nil
}

func (r fileResource) removeOwnFile(call handler.Call, prior handler.Object) error {
	path := pathOf(prior.Value)
	found, err := statEntry(path)
	switch {
	case err != nil || !found.exists:
		return err
	case !resource.DecodeOrigin(prior.Private).Created:
		call.Log.Infof("left %s in place, because Reeve did not create it", path)
		return nil
	case !found.isFile():
		call.Log.Warnf("left %s in place, because it is now %s", path, found.describe())
		return nil
	case resource.DecodeOrigin(prior.Private).Edited:
		if found, err = readEntry(path); err == nil {
			err = makeReadable(path, found)
		}
		if err == nil {
			err = r.copies.keepBefore(call, path)
		}
		if err != nil {
			return errors.Annotate(err, path)
		}
	}
	return unlink(path)
}
