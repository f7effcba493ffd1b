package files

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/model"
)

// downloadResource is host_download. That is a host_file whose source is at a URL, so it only translates.
// In its state, sha256 is the hash of the file on disk.
type downloadResource struct {
	resource.Naming
	file fileResource
}

func (downloadResource) Describe() resource.Description {
	return resource.Description{
		Manages: "a file that comes from a URL", ImportID: "the path", Destroy: "removes it",
		Attributes: []resource.Attribute{
			resource.Required("path", cty.String, "As for `host_file`, like `mode`, `owner` and `group`."),
			urlArgument("An http or https URL. Required unless `present = false`, as is `sha256`."),
			resource.Optional("sha256", cty.String, "The hash of the content, in hex. Other content is an error, which names its hash."),
			resource.Optional("mode", cty.String, "A new file gets 0644 by default."),
			resource.Optional("owner", cty.String, "A name or a number."),
			resource.Optional("group", cty.String, "A name or a number."),
			resource.Present,
		},
	}
}

func (downloadResource) Check(config cty.Value) []model.Problem {
	c := &resource.Checker{Config: config}
	c.Text("path", checkFilePath)
	c.Text("url", checkURL)
	c.Text("sha256", checkSum)
	checkAccess(c)
	if !mayBeAbsent(config) && (config.GetAttr("url").IsNull() || config.GetAttr("sha256").IsNull()) {
		c.Refuse("", "set url and sha256, or present = false")
	}
	return c.Problems
}

// asFile returns the host_file that a download amounts to. It has no source while the hash is not known.
func (r downloadResource) asFile(download cty.Value) cty.Value {
	if download.IsNull() {
		return download
	}
	parts := download.AsValueMap()
	delete(parts, "url")
	parts[model.SourceArgument] = parts["sha256"]
	if handler.Present(parts["sha256"]) {
		parts["sha256"] = cty.StringVal(sumOf(download))
	}
	return handler.With(handler.EmptyBlock(r.file.Describe().Block()), parts)
}

// fromFile returns a download with the values of a host_file. A hash keeps the spelling that it was declared with.
func (r downloadResource) fromFile(file, download cty.Value) cty.Value {
	if file.IsNull() {
		return cty.NilVal
	}
	parts := download.AsValueMap()
	for _, name := range []string{"mode", "owner", "group", "present"} {
		parts[name] = file.GetAttr(name)
	}
	if !resource.IsAbsent(download) && resource.Text(file, "sha256") != sumOf(download) {
		parts["sha256"] = file.GetAttr("sha256")
	}
	return cty.ObjectVal(parts)
}

func (r downloadResource) fileGoal(goal handler.Goal) handler.Goal {
	if config := goal.Config; !config.IsNull() && !resource.IsAbsent(config) && sumOf(config) != "" {
		goal.Source = &model.Source{Files: []model.SourceFile{{SHA256: sumOf(config)}}}
	}
	goal.Prior.Value, goal.Config = r.asFile(goal.Prior.Value), r.asFile(goal.Config)
	return goal
}

// Import finds only a regular file, and takes its hash.
func (r downloadResource) Import(ctx context.Context, call handler.Call, path string, config cty.Value) (handler.Imported, error) {
	return r.file.Import(ctx, call, path, config)
}

func (r downloadResource) Read(ctx context.Context, call handler.Call, prior handler.Object) (handler.Object, error) {
	state := prior.Value
	prior.Value = r.asFile(state)
	found, err := r.file.Read(ctx, call, prior)
	found.Value = r.fromFile(found.Value, state)
	return found, err
}

func (r downloadResource) Plan(ctx context.Context, call handler.Call, goal handler.Goal) (handler.Plan, error) {
	plan, err := r.file.Plan(ctx, call, r.fileGoal(goal))
	plan.Planned.Value, plan.Overwritten = goal.Config, r.fromFile(plan.Overwritten, cty.UnknownAsNull(goal.Config))
	return plan, err
}

func (r downloadResource) Apply(ctx context.Context, call handler.Call, goal handler.Goal, plan handler.Plan) (handler.Object, error) {
	config, fileGoal := goal.Config, r.fileGoal(goal)
	if fileGoal.Source != nil {
		scratch := filepath.Join(r.file.copies.beside("downloads"), fmt.Sprintf("%x", sha256.Sum256([]byte(pathOf(config)))))
		defer os.Remove(scratch)
		get := sync.OnceValue(func() error {
			return cmp.Or(os.MkdirAll(filepath.Dir(scratch), 0o700), download(ctx, call, config, scratch))
		})
		call.Cache = downloadCache{scratch, get}
		// The download may take long, so it comes before host_file looks at what it is about to overwrite.
		if found, err := readEntry(pathOf(config)); err == nil && found.sha256 != sumOf(config) && get() != nil {
			return handler.Object{}, get()
		}
	}
	plan.Planned.Value = fileGoal.Config
	object, err := r.file.Apply(ctx, call, fileGoal, plan)
	if object.Exists() {
		object.Value = config
	}
	return object, err
}

// downloadCache is a handler.Cache that has one file, once get has brought it to path.
type downloadCache struct {
	path string
	get  func() error
}

func (c downloadCache) Fetch(context.Context, []model.SourceFile) error { return c.get() }

func (c downloadCache) Open(context.Context, model.SourceFile) (*os.File, error) {
	if err := c.get(); err != nil {
		return nil, err
	}
	return os.Open(c.path)
}
