package forge

import (
	"context"

	"github.com/jenkins-x/go-scm/scm"
)

// githubDialect also serves Gitea and Forgejo.
type githubDialect struct {
	client *scm.Client
	name   string
}

func (d githubDialect) listOpen(ctx context.Context, page int) ([]Pull, *scm.Response, error) {
	found, response, err := d.client.PullRequests.List(ctx, d.name, &scm.PullRequestListOptions{Open: true, Page: page, Size: pageSize})
	var pulls []Pull
	for _, p := range found {
		pulls = append(pulls, githubPull(p))
	}
	return pulls, response, err
}

func (d githubDialect) find(ctx context.Context, number int) (Pull, error) {
	found, _, err := d.client.PullRequests.Find(ctx, d.name, number)
	if err != nil {
		return Pull{}, err
	}
	return githubPull(found), nil
}

func githubPull(p *scm.PullRequest) Pull {
	return Pull{
		Number: p.Number, Title: p.Title, Author: p.Author.Login, Branch: p.Source, Base: p.Target, Head: p.Sha, Ref: p.Ref,
		Fork: p.Head.Repo.ID != p.Base.Repo.ID, // a fork that was deleted has the id 0
		Open: !p.Closed, Merged: p.Merged,
	}
}

func (d githubDialect) addComment(ctx context.Context, number int, body string) error {
	_, _, err := d.client.PullRequests.CreateComment(ctx, d.name, number, &scm.CommentInput{Body: body})
	return err
}

func (d githubDialect) setStatus(ctx context.Context, pull Pull, s Status) error {
	_, _, err := d.client.Repositories.CreateStatus(ctx, d.name, pull.Head, &scm.StatusInput{Label: s.Name, State: s.State, Desc: s.Description, Target: s.Link})
	return err
}
