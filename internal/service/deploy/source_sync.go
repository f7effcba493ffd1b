package deploy

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/fetch/modules"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/proposaldb"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
	"github.com/reeve/reeve/state/sourcedb"
)

// sourceActor is the name in which a source acts. No user can have it.
const sourceActor = "(source)"

// SyncSource answers the newest commit of a source's branch, unless that has been done: with a
// proposal, a release or nothing. It is for the source's worker, and judges no caller. It is state.ErrStale
// if the source or the environment changed meanwhile. Its errors may be shown to a viewer.
func (s *Service) SyncSource(ctx context.Context, source sourcedb.Source) error {
	repository, err := modules.OpenRepository(source.URL, source.Token)
	if err != nil {
		return err
	}
	head, err := repository.Head(ctx, source.Branch)
	if err != nil && source.Token == "" && !errors.Is(err, errors.NotFound) {
		return fmt.Errorf("%w; if the repository is private, give the source a token with --credential", err)
	}
	if err != nil || head == source.Commit.ID && !source.Due {
		return err
	}
	c, err := s.readCommit(ctx, source.Environment, source, modules.Wanted{Ref: "refs/heads/" + source.Branch, Since: source.Commit.ID})
	if err == nil {
		err = s.answerUnlessKnown(ctx, source, c)
	}
	return errors.Annotatef(err, "commit %s", shortCommit(cmp.Or(c.ID, head)))
}

// answerUnlessKnown passes over a commit that declares what the source's open proposal or the newest release
// does, such as one that changes another folder. So that proposal keeps its approvals.
func (s *Service) answerUnlessKnown(ctx context.Context, source sourcedb.Source, c sourceCommit) error {
	env, err := s.db.Environment(ctx, source.Environment)
	if err != nil {
		return err
	}
	if source.Proposal != 0 {
		p, err := proposaldb.Get(ctx, s.db, env.ID, source.Proposal)
		if err != nil {
			return err
		}
		if p.Status == model.ProposalOpen && c.declaresTheSame(*p.Change.Release) {
			return sourcedb.Pass(ctx, s.db, source, c.record(), source.Answer)
		}
	}
	newest, err := releasedb.LatestRelease(ctx, s.db, env.ID)
	if err != nil && !errors.Is(err, errors.NotFound) {
		return err
	}
	if !c.declaresTheSame(newest) {
		return s.answerCommit(ctx, env, source, c)
	}
	authors, err := s.unreleasedAuthors(ctx, source)
	if err == nil {
		err = s.supersede(ctx, source, c)
	}
	if err != nil {
		return err
	}
	return sourcedb.Pass(ctx, s.db, source, c.record(), releasedb.Answer{Authors: authors})
}

// answerCommit plans a commit, and releases or proposes it.
func (s *Service) answerCommit(ctx context.Context, env state.Environment, source sourcedb.Source, c sourceCommit) error {
	merged, err := s.findMergedPull(ctx, env.ID, c)
	if err != nil {
		return err
	} else if merged != nil {
		c.draft.Seed = merged.Change.Release.Seed // or else every uuid() would make the changes differ
	}
	change, plan, err := s.planCommit(ctx, env, c)
	if err := cmp.Or(err, plan.err()); err != nil {
		return err
	}
	change.SourceTurn = source.Turn
	heading, err := s.headingOf(ctx, source, c)
	if err == nil {
		err = s.requirePolicy(ctx, env, change, heading.Author)
	}
	if err == nil {
		err = s.supersede(ctx, source, c)
	}
	if err != nil {
		return err
	}
	if merged != nil {
		err := s.releaseMerge(ctx, env, *merged, change)
		if !errors.Is(err, errors.Forbidden) {
			return err
		}
		change.Effects.Notes = append(change.Effects.Notes, "the merge was not released: "+err.Error())
	}
	if settings, _ := model.ParseSettings(env.Settings); source.Auto && settings.Approvals == 0 {
		err := s.releaseUnreviewed(ctx, env, change, plan)
		if !errors.Is(err, errors.Forbidden) {
			return err
		}
		change.Effects.Notes = append(change.Effects.Notes, "the commit was not released by itself: "+err.Error())
	}
	_, err = proposaldb.Add(ctx, s.db, env.ID, heading, change)
	return err
}

// releaseUnreviewed commits a change that nobody has seen. It is errors.Forbidden if that destroys a durable
// object, or if the environment's rules refuse it.
func (s *Service) releaseUnreviewed(ctx context.Context, env state.Environment, change releasedb.Change, plan Plan) error {
	var destroyed []model.Address
	for _, planned := range plan.Changes {
		if planned.Destroys {
			destroyed = append(destroyed, cmp.Or(planned.MovedFrom, planned.Address))
		}
	}
	// The stored rows decide, so a commit cannot call an object disposable and destroy it at once.
	records, err := resourcedb.Records(ctx, s.db, env.ID, destroyed)
	if err != nil {
		return err
	}
	disposable := map[model.Address]bool{}
	for _, record := range records {
		disposable[record.Address] = !record.Durable
	}
	for _, address := range destroyed {
		if !disposable[address] {
			return errkind.Errorf(errors.Forbidden, "it may destroy %s, which is durable", address)
		}
	}
	change.Release.Author = sourceActor
	_, err = s.commit(ctx, env, change, nil)
	return err
}

// supersede rejects the source's last proposal, if that is still open.
func (s *Service) supersede(ctx context.Context, source sourcedb.Source, c sourceCommit) error {
	if source.Proposal == 0 {
		return nil
	}
	why := "superseded by commit " + shortCommit(c.ID)
	if c.ID == source.Commit.ID {
		why = "superseded by a change of the source or of a variable"
	}
	err := proposaldb.Reject(ctx, s.db, source.Environment, state.Review{Proposal: source.Proposal, Reviewer: sourceActor, Comment: why})
	if errors.Is(err, state.ErrStale) {
		return nil
	}
	return err
}

// unreleasedAuthors returns those whose earlier work would go out with the source's next commit: who changed
// the source or a variable, and the authors of its last proposal unless that was applied.
func (s *Service) unreleasedAuthors(ctx context.Context, source sourcedb.Source) ([]string, error) {
	if source.Proposal == 0 {
		return source.Authors, nil
	}
	p, err := proposaldb.GetSummary(ctx, s.db, source.Environment, source.Proposal)
	if err != nil || p.Status == model.ProposalApplied {
		return source.Authors, err
	}
	return slices.Concat(source.Authors, p.Coauthors, []string{p.Author}), nil
}

// headingOf returns the heading of a commit's proposal, which names everyone whose work is in it.
func (s *Service) headingOf(ctx context.Context, source sourcedb.Source, c sourceCommit) (proposaldb.Heading, error) {
	var authors []string
	for _, person := range c.Authors {
		names, err := s.namesOf(ctx, person)
		if err != nil {
			return proposaldb.Heading{}, err
		}
		authors = append(authors, names...)
	}
	earlier, err := s.unreleasedAuthors(ctx, source)
	authors = append(authors, earlier...)
	author := c.Author.String()
	if len(authors) > 0 {
		author = authors[0]
	}
	return proposaldb.Heading{
		Author:    author,
		Coauthors: slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(authors))), func(name string) bool { return name == author }),
		Title:     fmt.Sprintf("commit %s of %s in %s", shortCommit(c.ID), source.Branch, source.URL),
		Message:   c.Subject,
	}, err
}

// namesOf returns the users that a commit's author may be or, if there is none, the author's own name.
func (s *Service) namesOf(ctx context.Context, person modules.Person) ([]string, error) {
	local, _, _ := strings.Cut(person.Email, "@")
	// One side of a + is the login in alice+work@example.com, and the other in 123+alice@users.noreply.github.com.
	users, err := sourcedb.UsersCalled(ctx, s.db, append(strings.Split(local, "+"), person.Email, person.Name))
	if len(users) == 0 {
		users = []string{person.String()}
	}
	return users, err
}
