package forge

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/jenkins-x/go-scm/scm"
	"github.com/juju/errors"
)

// gitlabDialect makes its calls itself. go-scm's driver reads the projects of every merge request, so
// one private fork fails the whole list. It also sends a new comment in the URL, which has no room for a
// plan, and an empty link with a status, which GitLab refuses.
type gitlabDialect struct {
	client  *scm.Client
	project string // its path in the API
}

type mergeRequest struct {
	Number int    `json:"iid"`
	Title  string `json:"title"`
	Author struct {
		Name string `json:"username"`
	} `json:"author"`
	State         string `json:"state"`
	Head          string `json:"sha"`
	SourceBranch  string `json:"source_branch"`
	TargetBranch  string `json:"target_branch"`
	SourceProject int    `json:"source_project_id"`
	TargetProject int    `json:"target_project_id"`
}

func (m mergeRequest) pull() Pull {
	return Pull{
		Number: m.Number, Title: m.Title, Author: m.Author.Name, Branch: m.SourceBranch, Base: m.TargetBranch,
		Head: m.Head, Fork: m.SourceProject != m.TargetProject,
		Open:   m.State == "opened" || m.State == "locked", // which it is while it is being merged
		Merged: m.State == "merged",
	}
}

func (d gitlabDialect) listOpen(ctx context.Context, page int) ([]Pull, *scm.Response, error) {
	return getPulls[mergeRequest](ctx, d.client, fmt.Sprintf("%s/merge_requests?state=opened&per_page=%d&page=%d", d.project, pageSize, page))
}

func (d gitlabDialect) find(ctx context.Context, number int) (Pull, error) {
	found, _, err := get[mergeRequest](ctx, d.client, fmt.Sprintf("%s/merge_requests/%d", d.project, number))
	return found.pull(), err
}

func (d gitlabDialect) addComment(ctx context.Context, number int, body string) error {
	return d.post(ctx, fmt.Sprintf("/merge_requests/%d/notes", number), map[string]string{"body": body})
}

var gitlabStates = map[State]string{Pending: "pending", Success: "success", Failure: "failed"}

func (d gitlabDialect) setStatus(ctx context.Context, pull Pull, s Status) error {
	// Without a ref, GitLab looks for a branch that has the commit, and a fork's commit is on none.
	fields := map[string]string{"name": s.Name, "state": gitlabStates[s.State], "description": s.Description, "ref": pull.Branch}
	if s.Link != "" {
		fields["target_url"] = s.Link
	}
	err := d.post(ctx, "/statuses/"+pull.Head, fields)
	// Only its words tell this refusal from others: a status that is pending cannot become so again.
	if refused, ok := errors.AsType[*refusal](err); ok && strings.Contains(refused.message, "via :enqueue from :pending") {
		return nil
	}
	return err
}

func (d gitlabDialect) post(ctx context.Context, path string, fields map[string]string) error {
	body, err := json.Marshal(fields)
	if err != nil {
		return err
	}
	response, err := d.client.Do(ctx, &scm.Request{
		Method: http.MethodPost, Path: d.project + path, Header: http.Header{"Content-Type": {"application/json"}}, Body: bytes.NewReader(body),
	})
	if err != nil {
		return err
	}
	return response.Body.Close()
}
