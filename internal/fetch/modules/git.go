package modules

import (
	"bytes"
	"cmp"
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/fetch"
)

type gitOrigin struct {
	repository string // as git takes it
	shown      string
	ref        string // empty for the default branch
}

func (o gitOrigin) String() string { return o.shown }

var commitID = regexp.MustCompile(`^[0-9a-f]{7,64}$`)

func parseGit(address, rawQuery string) (origin, error) {
	repository, shown, err := parseRepository(address)
	if err != nil {
		return nil, err
	}
	o := gitOrigin{repository: repository, shown: shown}
	query, err := url.ParseQuery(rawQuery)
	if err != nil {
		return nil, fetch.Invalidf("the part after the ? is not a valid query")
	}
	for name := range query {
		switch value := query.Get(name); name {
		case "ref":
			o.ref = value
			if strings.HasPrefix(value, "-") || strings.ContainsAny(value, " \t\r\n\x00*?[:") {
				return nil, fetch.Invalidf("ref=%q is not a branch, tag or commit; a //folder goes before the ?", value)
			}
		case "depth": // only one commit is ever wanted, whatever it says
			if depth, err := strconv.Atoi(value); err != nil || depth < 0 {
				return nil, fetch.Invalidf("depth=%q is not a number of commits", value)
			}
		default:
			return nil, errors.NewNotSupported(nil, "Reeve does not support ?"+name+"= on a git source, only ref and depth; credentials come from git's and ssh's own settings")
		}
	}
	return o, nil
}

// fetch caches a package under its commit, and under its ref if that cannot move.
func (o gitOrigin) fetch(ctx context.Context, f *Fetcher) (fetched, error) {
	if p, ok := f.cache.get("git", o.repository, o.ref); ok {
		return p, nil
	}
	target, err := f.resolve(ctx, o)
	if err != nil {
		return fetched{}, err
	}
	if target.commit != "" {
		if p, ok := f.cache.get("git", o.repository, target.commit); ok {
			return p, nil
		}
	}
	f.progress(strings.TrimSpace("Fetching " + o.String() + " " + o.ref))
	var commit string
	files, err := collectFrom(func(dir string) (err error) {
		if commit, err = f.checkOut(ctx, o, target, dir); err != nil {
			return err
		}
		// A link could lead into it, and it has the URL with any password.
		if err := os.RemoveAll(filepath.Join(dir, ".git")); err != nil {
			return errors.Trace(err)
		}
		return fetch.CheckLinks(dir)
	})
	if err != nil {
		return fetched{}, err
	}
	p := fetched{files, o.String() + " " + commit}
	if target.fixed {
		f.cache.put(p, "git", o.repository, o.ref)
	} else {
		f.cache.put(p, "git", o.repository, commit)
	}
	return p, nil
}

// revision is what a ref turned out to be.
type revision struct {
	tip    bool   // a branch, a tag or the default branch, which needs no history
	name   string // of the branch or tag
	commit string // where a branch stands now
	fixed  bool   // a tag or a commit, which is taken never to move
}

func (f *Fetcher) resolve(ctx context.Context, o gitOrigin) (revision, error) {
	ref := cmp.Or(o.ref, "HEAD")
	listing, err := f.git(ctx, o, os.TempDir(), "ls-remote", "--", o.repository, ref)
	if err != nil {
		return revision{}, err
	}
	commits := map[string]string{}
	for line := range strings.Lines(listing) {
		commit, name, _ := strings.Cut(strings.TrimSpace(line), "\t")
		commits[name] = commit
	}
	for _, full := range []string{ref, "refs/" + ref, "refs/heads/" + ref, "refs/tags/" + ref} {
		if commits[full] == "" {
			continue
		}
		if tag, ok := strings.CutPrefix(full, "refs/tags/"); ok {
			// `git clone --branch` would take a branch of the same name.
			return revision{tip: tag == ref, name: tag, fixed: true}, nil
		}
		if branch, ok := strings.CutPrefix(full, "refs/heads/"); ok {
			return revision{tip: true, name: branch, commit: commits[full]}, nil
		}
		return revision{tip: full == "HEAD", commit: commits[full]}, nil
	}
	return revision{fixed: commitID.MatchString(ref)}, nil
}

// checkOut puts a revision with its submodules into dir, and returns the commit.
func (f *Fetcher) checkOut(ctx context.Context, o gitOrigin, target revision, dir string) (string, error) {
	clone := func(options ...string) error {
		_, err := f.git(ctx, o, filepath.Dir(dir), slices.Concat([]string{"clone", "--quiet", "--no-checkout"}, options, []string{"--", o.repository, dir})...)
		return err
	}
	var branch []string
	wanted := o.ref
	if target.tip {
		wanted = "HEAD"
		if target.name != "" {
			branch = []string{"--branch=" + target.name}
		}
	}
	// Not every server can make a shallow clone.
	if !target.tip || clone(append(branch, "--depth=1")...) != nil {
		if err := clone(branch...); err != nil {
			return "", err
		}
	}
	commit, err := f.git(ctx, o, dir, "rev-parse", "--verify", "--quiet", "--end-of-options", cmp.Or(wanted, "HEAD")+"^{commit}")
	if err != nil {
		return "", cmp.Or(ctx.Err(), errors.NewNotFound(nil, o.String()+" has no branch, tag or commit "+strconv.Quote(cmp.Or(o.ref, "HEAD"))))
	}
	if _, err := f.git(ctx, o, dir, "checkout", "--quiet", "--force", "--detach", commit); err != nil {
		return "", err
	}
	if hasSubmodules(dir) {
		if f.follows != nil {
			return "", errSubmodules
		}
		if _, err := f.git(ctx, o, dir, "submodule", "--quiet", "update", "--init", "--recursive"); err != nil {
			return "", err
		}
	}
	return commit, nil
}

// repositoryVariables tie git to one repository. A hook that runs Reeve has them set
// to the user's own, which must not be written to.
var repositoryVariables = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY",
	"GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_NAMESPACE", "GIT_PREFIX", "GIT_QUARANTINE_PATH", "GIT_SHALLOW_FILE",
}

// git runs with the settings that the client's environment leads to, which hold the credentials.
func (f *Fetcher) git(ctx context.Context, o gitOrigin, dir string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", append([]string{"-c", "protocol.ext.allow=never", "-c", "core.hooksPath=" + os.DevNull}, args...)...)
	command.Dir, command.WaitDelay = dir, time.Second
	command.Env = slices.DeleteFunc(append([]string{}, f.client.Environ...), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(repositoryVariables, name)
	})
	var stderr bytes.Buffer
	command.Stderr = &stderr
	output, err := command.Output()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.NewNotFound(nil, "this source needs git, which is not installed")
	case err != nil && !errors.Is(err, exec.ErrWaitDelay): // an ssh that stays for later connections keeps the pipe open
		said := strings.Join(strings.Fields(withoutUserInfo(stderr.String())), " ")
		return "", errors.Errorf("git %s of %s: %s", args[0], o, cmp.Or(said, err.Error()))
	}
	return strings.TrimSpace(string(output)), nil
}
