package files

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"math/big"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/fetch"
	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/model"
)

const (
	// maxDiffering bounds the names in a state's "differing".
	maxDiffering = 10
	maxStripped  = 255
)

var (
	archiveLimits    = fetch.Limits{Entries: 500_000, Bytes: 32 << 30}
	nothingDiffering = cty.SetValEmpty(cty.String)
)

// archiveResource is host_archive. It unpacks into the agent's data folder first, so that a bad archive
// changes nothing. An object's private data names its archiveRecord, and never changes.
type archiveResource struct{ copies *Copies }

func (r archiveResource) record(private []byte) (*archiveRecord, error) {
	return loadRecord(r.copies.beside("archives"), private)
}

func (archiveResource) Describe() resource.Description {
	return resource.Description{
		Manages: "the entries of an archive, unpacked", ImportID: "none", Destroy: "removes what it unpacked",
		Attributes: []resource.Attribute{
			resource.Required("path", cty.String, "The absolute path of the folder, which is created if need be. A change is a replacement."),
			urlArgument("Where the agent gets the archive, as for `host_download`."),
			resource.Source(model.SourceIsFile, "A file of the release, as for `host_file`. Set this or `url`, unless `present = false`."),
			resource.Observed("sha256", cty.String, "The archive's hash, in hex. Required with `url`."),
			resource.Optional("strip_components", cty.Number, "How many leading folders each name loses, as with `tar`; 0 by default."),
			resource.Optional("exclude", cty.List(cty.String), "Patterns such as `\"conf/*.xml\"`, for the stripped names of entries to leave out. "+
				"A folder goes with all that it holds."),
			resource.Optional("owner", cty.String, "Of every entry, and of the folder if it is created. By default new ones belong to the agent's user."),
			resource.Optional("group", cty.String, "As for `owner`."),
			resource.Optional("present", cty.Bool, "`false` removes what this resource unpacked, as a destroy does."),
			resource.Computed("differing", cty.Set(cty.String), "The first ten entries that a read finds changed or missing, or `\".\"` if it cannot tell."),
		},
	}
}

func (archiveResource) Check(config cty.Value) []model.Problem {
	c := &resource.Checker{Config: config}
	c.Text("path", checkAbsolutePath)
	c.Text("url", checkURL)
	c.Text("sha256", checkSum)
	c.Text("owner", resource.CheckWord)
	c.Text("group", resource.CheckWord)
	c.Value("strip_components", func(value cty.Value) error {
		if count, accuracy := value.AsBigFloat().Int64(); accuracy != big.Exact || count < 0 || count > maxStripped {
			return errors.Errorf("must be a whole number from 0 to %d", maxStripped)
		}
		return nil
	})
	for _, pattern := range exclusionsOf(config) {
		if _, err := path.Match(pattern, ""); err != nil || !filepath.IsLocal(pattern) {
			c.Refuse("exclude", `must hold patterns of names in the archive, such as "conf/*.xml"`)
			break
		}
	}
	c.Text(model.SourceArgument, resource.CheckWord)
	if handler.Present(config.GetAttr("url")) && handler.Present(config.GetAttr(model.SourceArgument)) {
		c.Refuse(model.SourceArgument, "cannot be set together with url")
	} else if !mayBeAbsent(config) && !hasSource(config) && (config.GetAttr("url").IsNull() || config.GetAttr("sha256").IsNull()) {
		c.Refuse("", "set source, or url and sha256, or present = false")
	}
	return c.Problems
}

func exclusionsOf(declared cty.Value) (patterns []string) {
	if list := declared.GetAttr("exclude"); handler.Present(list) {
		for _, pattern := range list.Elements() {
			if handler.Present(pattern) {
				patterns = append(patterns, path.Clean(pattern.AsString()))
			}
		}
	}
	return patterns
}

func strippedOf(declared cty.Value) (count int64) {
	if value := declared.GetAttr("strip_components"); handler.Present(value) {
		count, _ = value.AsBigFloat().Int64()
	}
	return count
}

func layoutOf(declared cty.Value) fetch.Layout {
	patterns := exclusionsOf(declared)
	return fetch.Layout{Strip: int(strippedOf(declared)), KeepModes: true, Skip: func(name string) bool {
		for ; name != "."; name = path.Dir(name) {
			if slices.ContainsFunc(patterns, func(pattern string) bool { ok, _ := path.Match(pattern, name); return ok }) {
				return true
			}
		}
		return false
	}}
}

// unpackedAs sums up the arguments that decide which members there are.
func unpackedAs(declared cty.Value) string {
	return fmt.Sprintf("%s %d %q", sumOf(declared), strippedOf(declared), exclusionsOf(declared))
}

// Owns is a part of what the folder holds, and not of the path. So a host_directory can manage the folder's access.
func (archiveResource) Owns(config cty.Value) string {
	name := cmp.Or(resource.Text(config, model.SourceArgument), sumOf(config))
	if name == "" || resource.Text(config, "path") == "" {
		return ""
	}
	return model.PartOf("folder "+pathOf(config), "archive", name)
}

func (archiveResource) Repeatable(cty.Value) bool { return true }

// ownerOf returns the declared owner and group, with no mode.
func ownerOf(declared cty.Value) (access, error) {
	return declaredAccess(handler.With(declared, map[string]cty.Value{"mode": noString}))
}

// openArchiveFolder opens the folder at a path, and not a link there.
func openArchiveFolder(path string) (archiveFolder, error) {
	root, err := os.OpenRoot(path)
	if err != nil {
		return archiveFolder{}, err
	}
	opened, err := root.Stat(".")
	if named, _ := os.Lstat(path); err != nil || !os.SameFile(opened, named) {
		root.Close()
		return archiveFolder{}, errors.Errorf("%s is no longer a directory", path)
	}
	return archiveFolder{root}, nil
}

// differing returns the names of members that are not as declared, in a folder that exists.
func differing(declared cty.Value, record *archiveRecord) (cty.Value, error) {
	want, err := ownerOf(declared)
	if err != nil || record.Unpacked != unpackedAs(declared) {
		return cty.SetVal([]cty.Value{cty.StringVal(".")}), nil
	}
	folder, err := openArchiveFolder(pathOf(declared))
	if err != nil {
		return cty.NilVal, err
	}
	defer folder.Close()
	occupants, err := folder.survey(record.Members, record.byName())
	var names []cty.Value
	for _, m := range record.Members {
		if len(names) < maxDiffering && !isInPlace(m, want, occupants) {
			names = append(names, cty.StringVal(m.Name))
		}
	}
	if len(names) == 0 {
		return nothingDiffering, err
	}
	return cty.SetVal(names), err
}

func (r archiveResource) Read(_ context.Context, call handler.Call, prior handler.Object) (handler.Object, error) {
	if resource.IsAbsent(prior.Value) {
		return prior, nil
	}
	_, seen, err := observeEntry(fs.ModeDir, pathOf(prior.Value))
	if err != nil {
		return handler.Object{}, err
	}
	record, err := r.record(prior.Private)
	switch {
	case err != nil || !seen.Exists && call.ReadOnly:
		return handler.Object{}, err
	case !seen.Exists:
		return handler.Object{}, record.remove()
	}
	names, err := differing(prior.Value, record)
	prior.Value = handler.With(prior.Value, map[string]cty.Value{"differing": names})
	return prior, err
}

func (r archiveResource) Plan(_ context.Context, call handler.Call, goal handler.Goal) (handler.Plan, error) {
	config, err := withSumOfSource(goal)
	if err != nil {
		return handler.Plan{}, err
	}
	path := pathOf(config)
	plan := handler.Plan{Planned: handler.Object{Value: handler.With(config, map[string]cty.Value{"differing": nothingDiffering})}}
	if goal.Prior.Exists() && path != pathOf(goal.Prior.Value) {
		plan.ReplaceOn = []model.Path{{"path"}}
		return plan, nil
	}
	// The name is not random, so that the retry of a create that failed finds the same record.
	name := cmp.Or(string(goal.Prior.Private), string(goal.Memo), recordName(call, config))
	plan.Planned.Private, plan.Memo = []byte(name), []byte(name)
	if !config.GetAttr("path").IsKnown() {
		return plan, nil
	}
	record, err := r.record(plan.Memo)
	if err != nil || resource.IsAbsent(config) {
		plan.Settled = config.IsWhollyKnown() && len(record.Members) == 0
		return plan, err
	}
	_, seen, err := observeEntry(fs.ModeDir, path)
	// A check for drift must report a difference and not an error. The repair that follows shows the error.
	if mayBeDriftCheck := goal.DryRun && goal.Vanished != nil; err == nil && !mayBeDriftCheck {
		err = seen.Obstacle
	}
	if err != nil || !seen.Exists {
		return plan, err
	}
	if goal.Prior.Exists() && config.IsWhollyKnown() {
		names, err := differing(config, record)
		if plan.Settled = err == nil && names.LengthInt() == 0; plan.Settled || err != nil {
			return plan, err
		}
	}
	if held, _ := os.ReadDir(path); len(held) > 0 {
		plan.Remark = fmt.Sprintf("it overwrites any file that has the name of an entry; of those that Reeve did not write, "+
			"sealed copies will be kept for %d days in %s", copyDays, r.copies.dir)
	}
	return plan, nil
}

// withSumOfSource returns a goal's configuration, with the sha256 of its source if it has one.
func withSumOfSource(goal handler.Goal) (cty.Value, error) {
	config := goal.Config
	sum := config.GetAttr("sha256")
	switch {
	case !hasSource(config) || resource.IsAbsent(config):
	case goal.Source != nil && sum.IsNull():
		sum = cty.StringVal(goal.Source.Files[0].SHA256)
	case goal.Source != nil && sum.IsKnown() && sumOf(config) != goal.Source.Files[0].SHA256:
		return config, errors.Errorf("the source has the sha256 %s, and not the declared one", goal.Source.Files[0].SHA256)
	case !sum.IsNull():
	case config.IsWhollyKnown() && goal.Prior.Exists(): // the source is under ignore_changes
		sum = goal.Prior.Value.GetAttr("sha256")
	default:
		sum = cty.UnknownVal(cty.String)
	}
	return handler.With(config, map[string]cty.Value{"sha256": sum}), nil
}

// recordName returns the private data of a new object. It is a hash because a path may be sensitive.
func recordName(call handler.Call, config cty.Value) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join([]string{string(call.Resource), pathOf(config), sumOf(config)}, "\x00"))))
}

func (r archiveResource) Apply(ctx context.Context, call handler.Call, goal handler.Goal, plan handler.Plan) (handler.Object, error) {
	subject := plan.Planned
	if goal.Config.IsNull() {
		subject = goal.Prior
	}
	record, err := r.record(subject.Private)
	switch {
	case err != nil:
	case goal.Config.IsNull() || resource.IsAbsent(goal.Config):
		err = removeArchive(call.Log, pathOf(subject.Value), record)
	default:
		err = r.unpack(ctx, call, subject.Value, goal.Source, record)
	}
	if err != nil {
		return handler.Object{}, err
	}
	return plan.Planned, nil
}

// stage gets an archive and unpacks it below a scratch folder.
func stage(ctx context.Context, call handler.Call, declared cty.Value, source *model.Source, scratch string) (archiveFolder, error) {
	archive, dir := filepath.Join(scratch, "archive"), filepath.Join(scratch, "members")
	if err := cmp.Or(os.RemoveAll(scratch), os.MkdirAll(scratch, 0o700)); err != nil {
		return archiveFolder{}, err
	}
	switch {
	case source != nil:
		cached, err := openSource(ctx, call, source.Files[0])
		if err != nil {
			return archiveFolder{}, err
		}
		defer cached.Close()
		archive = cached.Name()
	case hasSource(declared):
		return archiveFolder{}, errors.New("under ignore_changes there is no source to unpack again; replace the resource")
	default:
		if err := download(ctx, call, declared, archive); err != nil {
			return archiveFolder{}, err
		}
	}
	format, err := fetch.DetectFormat(archive)
	if err != nil {
		return archiveFolder{}, errors.Annotate(err, "the archive")
	}
	if err := layoutOf(declared).Unpack(archive, format, dir, archiveLimits); err != nil {
		return archiveFolder{}, err
	}
	if held, err := os.ReadDir(dir); err != nil || len(held) == 0 {
		return archiveFolder{}, cmp.Or(err, errors.New("the archive has no entry, or strip_components and exclude leave none"))
	}
	return openArchiveFolder(dir)
}

func (r archiveResource) unpack(ctx context.Context, call handler.Call, declared cty.Value, source *model.Source, record *archiveRecord) error {
	path := pathOf(declared)
	want, err := ownerOf(declared)
	if err != nil {
		return err
	}
	defer os.RemoveAll(record.scratch())
	staged, err := stage(ctx, call, declared, source, record.scratch())
	if err != nil {
		return err
	}
	defer staged.Close()
	_, seen, err := observeEntry(fs.ModeDir, path)
	if err = cmp.Or(err, seen.Obstacle); err == nil && !seen.Exists {
		record.CreatedFolder = true
		if err = cmp.Or(record.save(), makeFolder(filepath.Dir(path))); err == nil {
			err = makeFolderWith(path, access{defaultFolderMode, want.uid, want.gid})
		}
	}
	if err != nil {
		return err
	}
	folder, err := openArchiveFolder(path)
	if err != nil {
		return err
	}
	defer folder.Close()
	if err := folder.update(ctx, call, staged, record, want, r.copies); err != nil {
		return err
	}
	record.Unpacked = unpackedAs(declared)
	return record.save()
}

func removeArchive(log *handler.Log, path string, record *archiveRecord) error {
	_, seen, err := observeEntry(fs.ModeDir, path)
	if err != nil {
		return err
	} else if !seen.Exists {
		return record.remove()
	}
	folder, err := openArchiveFolder(path)
	if err != nil {
		return err
	}
	defer folder.Close()
	known := record.byName()
	occupants, err := folder.survey(record.Members, known)
	if err != nil {
		return err
	}
	if err := folder.clear(log, known, occupants); err != nil {
		return err
	}
	if record.CreatedFolder && syscall.Rmdir(path) != nil {
		log.Warnf("left %s in place, because it is not empty", path)
	}
	log.Infof("removed what this agent has unpacked into %s", path)
	return record.remove()
}
