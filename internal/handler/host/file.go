package host

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/atomicfile"
)

// fileResource is host_file. In its state, sha256 is that of the file on disk, and
// null if no readable, regular file is there. Both contents are null if the file drifted to
// something that they cannot hold.
type fileResource struct {
	workDir string
	copies  *Copies
}

func (fileResource) describe() description {
	return description{
		manages: "a file's content and access", importID: "the path", destroy: "removes it",
		attributes: []attribute{
			{"path", cty.String, required, "Absolute. A change is a replacement. Missing parents are created with mode 0755."},
			{"content", cty.String, optional, "The content, as text. Set exactly one of this and `content_base64`, unless `present = false`."},
			{"content_base64", cty.String, optional, "The content, in base64."},
			{"mode", cty.String, optional, "Three or four octal digits; the umask plays no part. " +
				"If unset, an existing file keeps its mode and a new one gets 0644, or 0600 if its content is sensitive."},
			{"owner", cty.String, optional, "A name or a number. If unset, an existing file keeps its own."},
			{"group", cty.String, optional, "As for `owner`."},
			{"validate", commandType, optional, "Must accept new content, within 5 minutes, before it is put in place. " +
				"`%s` stands for the temporary file, whose path is otherwise appended."},
			presentArgument,
			{"sha256", cty.String, computed, "The hash of the content, in hex. It is sensitive if the content is."},
		},
	}
}

func (fileResource) Check(config cty.Value) []model.Problem {
	c := checker{config: config}
	c.text("path", checkFilePath)
	c.access()
	c.text("content_base64", func(string) error { _, err := contentOf(config); return err })
	c.command("validate")
	content, encoded := config.GetAttr("content"), config.GetAttr("content_base64")
	if handler.Present(content) && handler.Present(encoded) {
		c.refuse("content_base64", "cannot be set together with content")
	} else if !hasContent(config) && config.GetAttr("present").IsKnown() && !isAbsent(config) {
		c.refuse("", `set content or content_base64 (content = "" makes an empty file), or present = false`)
	}
	return c.problems
}

func checkFilePath(path string) error {
	if !filepath.IsAbs(path) {
		return errors.New("must be an absolute path")
	}
	if strings.HasSuffix(path, "/") || strings.HasSuffix(path, "/.") || strings.HasSuffix(path, "/..") {
		return errors.New("must name a file, not a folder")
	}
	return checkNoNUL(path)
}

func (fileResource) Owns(config cty.Value) string { return byPath.owns(config) }
func (fileResource) Repeatable(cty.Value) bool    { return true }

func pathOf(file cty.Value) string { return filepath.Clean(text(file, "path")) }
func isAbsent(file cty.Value) bool { return file.GetAttr("present").RawEquals(cty.False) }

func hasContent(file cty.Value) bool {
	return !file.GetAttr("content").IsNull() || !file.GetAttr("content_base64").IsNull()
}

func contentOf(file cty.Value) ([]byte, error) {
	if file.GetAttr("content_base64").IsNull() {
		return []byte(text(file, "content")), nil
	}
	content, err := base64.StdEncoding.DecodeString(text(file, "content_base64"))
	return content, errors.Annotate(err, "must be base64")
}

func accessWanted(file cty.Value) (want access, err error) {
	if want.mode, err = parseMode(text(file, "mode")); err != nil {
		return want, errors.Annotate(err, "mode")
	}
	if want.uid, err = userID(text(file, "owner")); err != nil {
		return want, errors.Annotate(err, "owner")
	}
	want.gid, err = groupID(text(file, "group"))
	return want, errors.Annotate(err, "group")
}

// Import takes a path. It starts from the configuration, so that Read looks at just
// what that manages, and keeps the content only where its sensitivity is known.
func (fileResource) Import(_ context.Context, call handler.Call, path string, config cty.Value) (handler.Imported, error) {
	if err := checkFilePath(path); err != nil {
		return handler.Imported{}, errors.Annotate(err, "the id of a host_file")
	}
	found, err := glance(path)
	if err != nil || !found.exists {
		return handler.Imported{}, err
	}
	if !found.isFile() {
		return handler.Imported{}, errors.Errorf("it is %s, not a file", found.describe())
	}
	if config.IsNull() {
		config = handler.EmptyBlock(call.Type.Schema.Block)
	}
	value := handler.With(cty.UnknownAsNull(config), map[string]cty.Value{"path": cty.StringVal(path), "present": cty.NullVal(cty.Bool)})
	return handler.Imported{
		Object:    handler.Object{Value: value, Private: origin{Path: pathOf(value)}.bytes()},
		Sensitive: sensitiveSum(call),
	}, nil
}

// sensitiveSum hides the hash of a sensitive content: a short secret can be guessed from it.
func sensitiveSum(call handler.Call) []model.Path {
	if isSensitive(call, "content", "content_base64") {
		return []model.Path{{"sha256"}}
	}
	return nil
}

func (fileResource) Read(_ context.Context, call handler.Call, prior handler.Object) (handler.Object, error) {
	path, look := pathOf(prior.Value), inspect
	if !call.ReadOnly {
		sweepDraft(path)
	}
	if isAbsent(prior.Value) {
		look = glance // the content is not Reeve's to show
	}
	found, err := look(path)
	drift := map[string]cty.Value{}
	switch {
	case err != nil:
		return handler.Object{}, err
	case isAbsent(prior.Value) && found.exists:
		drift["present"] = cty.True
	case isAbsent(prior.Value):
	case !found.exists:
		return handler.Object{}, nil
	case found.sha256 == "":
		drift["sha256"] = noString
	default:
		drift = driftOf(prior.Value, found)
	}
	if _, edited := drift["sha256"]; edited {
		from := originOf(prior.Private)
		from.Edited = true
		prior.Private = from.bytes()
	}
	prior.Value = handler.With(prior.Value, drift)
	return prior, nil
}

// driftOf returns the managed attributes in which a regular file differs from its
// state. One that is only spelled another way keeps its spelling.
func driftOf(state cty.Value, found entry) map[string]cty.Value {
	drift := accessDrift(state, found.access)
	if found.sha256 != text(state, "sha256") {
		drift["sha256"], drift["content"], drift["content_base64"] = cty.StringVal(found.sha256), noString, noString
		// Content goes only where the old one was, under the same sensitivity.
		switch content := string(found.content); {
		case found.content == nil:
		case !state.GetAttr("content_base64").IsNull():
			drift["content_base64"] = cty.StringVal(base64.StdEncoding.EncodeToString(found.content))
		case !state.GetAttr("content").IsNull() && utf8.ValidString(content) && cty.NormalizeString(content) == content:
			drift["content"] = cty.StringVal(content)
		}
	}
	return drift
}

// accessDrift is driftOf for mode, owner and group.
func accessDrift(state cty.Value, found access) map[string]cty.Value {
	drift := map[string]cty.Value{}
	differs := func(name string, resolve func(string) (int, error), actual int) bool {
		wanted, err := resolve(text(state, name))
		return err != nil || wanted != anyID && wanted != actual
	}
	if differs("mode", parseMode, found.mode) {
		drift["mode"] = cty.StringVal(fmt.Sprintf("%04o", found.mode))
	}
	if differs("owner", userID, found.uid) {
		drift["owner"] = cty.StringVal(userName(found.uid))
	}
	if differs("group", groupID, found.gid) {
		drift["group"] = cty.StringVal(groupName(found.gid))
	}
	return drift
}

func (r fileResource) Plan(_ context.Context, call handler.Call, goal handler.Goal) (handler.Plan, error) {
	sum, err := plannedSum(goal)
	if err != nil {
		return handler.Plan{}, err
	}
	planned := handler.With(goal.Config, map[string]cty.Value{"sha256": sum})
	plan := handler.Plan{Planned: handler.Object{Value: planned}, Sensitive: sensitiveSum(call)}
	path := pathOf(planned)
	if goal.Prior.Exists() && path != pathOf(goal.Prior.Value) {
		plan.ReplaceOn = []model.Path{{"path"}}
		return plan, nil
	}
	if !planned.IsWhollyKnown() {
		plan.Overwritten, plan.Remark = r.overwritten(call, goal, planned)
		return plan, nil
	}

	found, err := glance(path)
	// A check for drift must find a difference here, for the repair to show the error.
	if err == nil && (!goal.DryRun || !goal.Prior.Exists()) {
		err = found.checkReplaceable(path)
	}
	if err != nil {
		return handler.Plan{}, err
	}
	memo := originOf(goal.Memo)
	from := originFor(goal, origin{Path: path, Created: !found.exists})
	from.Edited = originOf(goal.Prior.Private).Edited && !isAbsent(planned) && same(goal.Prior.Value, planned, "sha256")
	plan.Planned.Private, plan.Memo = from.bytes(), from.bytes()
	if !goal.DryRun && !goal.Prior.Exists() {
		sweepDraft(path)
	}
	// A create that was cut off may have written the file unseen, so this one counts as a change.
	plan.Settled = memo.Path != path && isSettled(goal, planned, found)
	if !plan.Settled {
		plan.Overwritten, plan.Remark = r.overwritten(call, goal, planned)
	}
	return plan, nil
}

func plannedSum(goal handler.Goal) (cty.Value, error) {
	config := goal.Config
	switch {
	case isAbsent(config):
		return noString, nil
	case !config.GetAttr("present").IsKnown() || !config.GetAttr("content").IsKnown() || !config.GetAttr("content_base64").IsKnown():
		return unknownString, nil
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

func isSettled(goal handler.Goal, planned cty.Value, found entry) bool {
	if isAbsent(planned) {
		return !found.exists
	}
	want, err := accessWanted(planned)
	if err != nil || !found.isFile() || want.or(found.access) != found.access {
		return false
	}
	if goal.Prior.Exists() && !goal.Prior.Value.GetAttr("sha256").IsNull() {
		return same(goal.Prior.Value, planned, "sha256")
	}
	found, err = inspect(pathOf(planned))
	return err == nil && found.sha256 == text(planned, "sha256")
}

func (r fileResource) Apply(ctx context.Context, call handler.Call, goal handler.Goal, plan handler.Plan) (handler.Object, error) {
	if goal.Config.IsNull() {
		return handler.Object{}, r.removeOwnFile(call, goal.Prior)
	}
	planned := plan.Planned.Value
	path := pathOf(planned)
	look := inspect
	if isAbsent(planned) {
		look = glance
	}
	found, err := look(path)
	if err == nil {
		err = found.checkReplaceable(path)
	}
	object := identify(plan.Planned, goal)
	switch {
	case err != nil:
	case isAbsent(planned):
		if err = unlink(path); err == nil {
			call.Log.Infof("removed %s", path)
		}
	case !hasContent(planned) || found.sha256 == text(planned, "sha256"):
		var want access
		if want, err = accessWanted(planned); err == nil {
			err = adjust(path, want)
		}
	default:
		if err = reopenToOwner(path, found); err == nil {
			err = r.write(ctx, call, goal, planned, found)
		}
		if err == nil {
			// From here on the file is there, whether or not it is durable.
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
	found, err := glance(path)
	switch {
	case err != nil || !found.exists:
		return err
	case !originOf(prior.Private).Created:
		call.Log.Infof("left %s in place, because Reeve did not create it", path)
		return nil
	case !found.isFile():
		call.Log.Warnf("left %s in place, because it is now %s", path, found.describe())
		return nil
	case originOf(prior.Private).Edited:
		if found, err = inspect(path); err == nil {
			err = reopenToOwner(path, found)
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
