package forge

import (
	"context"
	"fmt"

	"github.com/jenkins-x/go-scm/scm"
)

// githubDialect also serves Gitea and Forgejo.
type githubDialect struct {
	client *scm.Client
	name   string
}

// pullRequest is read without go-scm, which does not say that it wants only the open ones. Gitea would list all.
type pullRequest struct {
	Number       int
	Title, State string
	Merged       bool
	User         struct{ Login string }
	Head, Base   struct {
		Ref, SHA string
		Repo     struct{ ID int64 } // 0 for a fork that was deleted
	}
}

func (p pullRequest) pull() Pull {
	return Pull{
		Number: p.Number, Title: p.Title, Author: p.User.Login, Branch: p.Head.Ref, Base: p.Base.Ref, Head: p.Head.SHA,
		Fork: p.Head.Repo.ID != p.Base.Repo.ID, Open: p.State == "open", Merged: p.Merged,
	}
}

func (d githubDialect) listOpen(ctx context.Context, page int) ([]Pull, *scm.Response, error) {
	return getPulls[pullRequest](ctx, d.client, fmt.Sprintf("repos/%s/pulls?state=open&per_page=%d&page=%d", d.name, pageSize, page))
}

func (d githubDialect) find(ctx context.Context, number int) (Pull, error) {
	found, _, err := get[pullRequest](ctx, d.client, fmt.Sprintf("repos/%s/pulls/%d", d.name, number))
	return found.pull(), err
}

func (d githubDialect) addComment(ctx context.Context, number int, body string) error {
	_, _, err := d.client.PullRequests.CreateComment(ctx, d.name, number, &scm.CommentInput{Body: body})
	return err
}

func (d githubDialect) setStatus(ctx context.Context, pull Pull, s Status) error {
	_, _, err := d.client.Repositories.CreateStatus(ctx, d.name, pull.Head, &scm.StatusInput{Label: s.Name, State: s.State, Desc: s.Description, Target: s.Link})
	return err
}
