// Package forge reads a repository's pull requests on GitHub, GitLab, Gitea or Forgejo, and writes
// comments and commit statuses there. It keeps nothing, so any call may be made again after a crash.
//
// It speaks two dialects through go-scm. Gitea and Forgejo answer GitHub's calls, so they share its driver.
// go-scm's own driver for them takes no context, counts a collaborator who may only read as a writer,
// and panics on a pull request whose fork was deleted.
package forge

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/jenkins-x/go-scm/scm"
	"github.com/jenkins-x/go-scm/scm/driver/github"
	"github.com/jenkins-x/go-scm/scm/driver/gitlab"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/errkind"
)

// Kind names the API that a forge speaks.
type Kind string

// The kinds. Forgejo is of the kind Gitea.
const (
	GitHub Kind = "github"
	GitLab Kind = "gitlab"
	Gitea  Kind = "gitea"
)

// Pull is a pull request, or what GitLab calls a merge request. Its author chose Title and Branch.
type Pull struct {
	Number        int
	Title, Author string
	Branch, Base  string // it asks to merge the first into the second
	Head          string // the id of its newest commit
	Fork          bool
	Open, Merged  bool
}

// State is the verdict of a commit status.
type State = scm.State

// The states.
const (
	Pending = scm.StatePending
	Success = scm.StateSuccess
	Failure = scm.StateFailure
)

// Status is a commit status. A later one replaces an earlier one of the same Name.
type Status struct {
	Name        string
	State       State
	Description string // GitHub takes up to 140 characters
	Link        string // may be empty
}

// dialect holds the calls for which go-scm has no one method that serves every forge.
type dialect interface {
	listOpen(ctx context.Context, page int) ([]Pull, *scm.Response, error)
	find(ctx context.Context, number int) (Pull, error)
	addComment(ctx context.Context, number int, body string) error
	setStatus(ctx context.Context, pull Pull, status Status) error
}

// Repository is one repository on a forge.
type Repository struct {
	client  *scm.Client
	name    string // such as acme/infra
	dialect dialect
}

// callTimeout bounds one request, with its answer.
const callTimeout = 30 * time.Second

// repositoryName holds only what needs no escaping in a path, since go-scm escapes nothing.
var repositoryName = regexp.MustCompile(`^[\w.-]+(/[\w.-]+)+$`)

// Open returns the repository that is cloned from an address. It calls nobody.
func Open(kind Kind, address, token string) (*Repository, error) {
	api, name, err := locate(kind, address)
	if err != nil {
		return nil, err
	}
	r := &Repository{name: name}
	if kind == GitLab {
		r.client, err = gitlab.New(api)
		r.dialect = gitlabDialect{r.client, "api/v4/projects/" + url.PathEscape(name)}
	} else {
		r.client, err = github.New(api)
		r.dialect = githubDialect{r.client, name}
	}
	if err != nil {
		return nil, err
	}
	r.client.Client = &http.Client{Timeout: callTimeout, Transport: transport{token}}
	return r, nil
}

// locate returns the root of a forge's API, and a repository's name there.
func locate(kind Kind, address string) (api, name string, err error) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Host == "" {
		return "", "", errkind.Invalidf("pull requests need the repository's https:// address, which also says where the forge's API is")
	}
	if kind != GitHub && kind != GitLab && kind != Gitea {
		return "", "", errkind.Invalidf("the forge must be github, gitlab or gitea, which stands for Forgejo too, and not %q", kind)
	}
	name = strings.TrimSuffix(strings.Trim(u.Path, "/"), ".git")
	if !repositoryName.MatchString(name) || kind == GitHub && strings.Count(name, "/") > 1 {
		return "", "", errkind.Invalidf("%q names no repository on a forge; the address looks like https://HOST/OWNER/NAME.git", u.Path)
	}
	site := u.Scheme + "://" + u.Host
	switch host := strings.ToLower(u.Host); {
	case kind == GitLab: // whose groups nest
		return site, name, nil
	case kind == Gitea: // which may be served below a path
		parts := strings.Split(name, "/")
		below := slices.Concat(parts[:len(parts)-2], []string{"api/v1"})
		return site + "/" + strings.Join(below, "/"), strings.Join(parts[len(parts)-2:], "/"), nil
	case host == "github.com" || strings.HasSuffix(host, ".ghe.com"):
		return "https://api." + host, name, nil
	}
	return site + "/api/v3", name, nil
}

// OpenPulls lists the pull requests that ask to be merged into a branch. One that is open may be missing, if
// another is closed while the pages are read.
func (r *Repository) OpenPulls(ctx context.Context, branch string) ([]Pull, error) {
	pulls, err := allPages(func(page int) ([]Pull, *scm.Response, error) { return r.dialect.listOpen(ctx, page) },
		func(p Pull) bool { return p.Base == branch })
	return pulls, explain(err, "listing the pull requests of "+r.name)
}

// Pull returns a pull request, open or not. One that was deleted is errors.NotFound.
func (r *Repository) Pull(ctx context.Context, number int) (Pull, error) {
	pull, err := r.dialect.find(ctx, number)
	return pull, explain(err, "reading the pull request")
}

// MayPush reports whether a user may push to the repository.
func (r *Repository) MayPush(ctx context.Context, user string) (bool, error) {
	if r.client.Driver == scm.DriverGithub {
		user = url.PathEscape(user)
	}
	permission, _, err := r.client.Repositories.FindUserPermission(ctx, r.name, user)
	if errors.Is(err, errors.NotFound) {
		return false, nil
	}
	return permission == scm.WritePermission || permission == scm.AdminPermission || permission == "owner", explain(err, "asking who may push")
}

// SetStatus sets a status of a pull request's newest commit.
func (r *Repository) SetStatus(ctx context.Context, pull Pull, status Status) error {
	return explain(r.dialect.setStatus(ctx, pull, status), "setting the commit status")
}

const (
	pageSize = 100
	// mostPages keeps a forge that always names a next page from holding its caller for ever.
	mostPages = 200
)

// allPages returns those items of a list that are wanted.
func allPages[T any](read func(page int) ([]T, *scm.Response, error), wanted func(T) bool) (all []T, _ error) {
	for page := 1; page <= mostPages; page++ {
		items, response, err := read(page)
		if err != nil {
			return nil, err
		}
		for _, item := range items {
			if wanted(item) {
				all = append(all, item)
			}
		}
		if response.Page.Next <= page {
			return all, nil
		}
	}
	return nil, errors.Errorf("there are more than %d pages", mostPages)
}

func get[T any](ctx context.Context, client *scm.Client, path string) (answer T, _ *scm.Response, _ error) {
	response, err := client.Do(ctx, &scm.Request{Method: http.MethodGet, Path: path})
	if err != nil {
		return answer, nil, err
	}
	defer response.Body.Close()
	err = json.NewDecoder(response.Body).Decode(&answer)
	return answer, response, err
}

// getPulls reads one page of pull requests in a dialect's own form.
func getPulls[T interface{ pull() Pull }](ctx context.Context, client *scm.Client, path string) (pulls []Pull, _ *scm.Response, _ error) {
	found, response, err := get[[]T](ctx, client, path)
	for _, one := range found {
		pulls = append(pulls, one.pull())
	}
	return pulls, response, err
}
