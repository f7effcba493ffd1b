package relate

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/security/auth/pass"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/relationdb"
)

// goodbyeTimeout is how long a removal waits for a dying relation to end by itself.
const goodbyeTimeout = 10 * time.Second

// ListRelations lists an environment's own relations by name, without tokens and values.
func (s *Service) ListRelations(ctx context.Context, caller access.Caller, environment string, paging listing.Paging) (listing.Page[relationdb.Relation], error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return listing.Page[relationdb.Relation]{}, err
	}
	relations, err := relationdb.Relations(ctx, s.db, []state.EnvironmentID{env.ID})
	if err != nil {
		return listing.Page[relationdb.Relation]{}, err
	}
	return listing.PaginateAll("relations", paging, func(r relationdb.Relation) []byte { return []byte(r.Name + "\x00" + r.ID) }, relations)
}

// AcceptOffer makes a token's offer known to an environment, under its own name if name
// is empty. It returns that name, and the one that the offering side has for the environment.
// It never moves a relation to another offer.
func (s *Service) AcceptOffer(ctx context.Context, caller access.Caller, environment, text, name string) (_, consumer string, _ error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Admin)
	if err != nil {
		return "", "", err
	}
	token, err := auth.ParseToken(text)
	if err != nil {
		return "", "", err
	}
	granted, err := pass.Read(token.Secret)
	if token.Kind != auth.KindOffer || len(token.Addresses) == 0 {
		err = errkind.Invalidf("the token is not an offer's; the offering side makes one with `reeve offer token ENV.NAME --as NAME`")
	}
	name = cmp.Or(name, granted.Offer)
	if err := cmp.Or(err, model.CheckAcceptedName(name)); err != nil {
		return "", "", err
	}
	relations, err := relationdb.RelationsTo(ctx, s.db, env.ID, name)
	if err != nil {
		return "", "", err
	}
	for _, r := range relations {
		if r.Grant == "" || r.Status == model.Terminated {
			continue
		}
		held, _ := pass.Read(r.Token.Secret)
		sameGrant := r.Token.Fingerprint == token.Fingerprint && held.Offer == granted.Offer && held.Consumer == granted.Consumer
		if !sameGrant {
			return "", "", errkind.Errorf(state.ErrInUse, "the relation %s already uses %s for another offer, or as another consumer; accept this one "+
				"under another name with --as, or if that is gone for good, first run `reeve relation remove %[1]s --force`", r.Name, name)
		}
	}
	return name, granted.Consumer, relationdb.AcceptOffer(ctx, s.db, env.ID, name, token)
}

// The outcomes of RemoveRelation.
const (
	relationLeft       = "left"
	relationAbandoned  = "abandoned"
	relationTerminated = "terminated"
	tokenForgotten     = "forgotten"
)

// RemoveRelation does one of three things, and returns which. If relations of the name are dying,
// it waits for them to end or, with force, ends them from this side alone. Otherwise, with force,
// it terminates a declared relation whose offer is on another controller. If the name is that of an
// accepted offer which no relation uses, it deletes that token.
func (s *Service) RemoveRelation(ctx context.Context, caller access.Caller, environment, name string, force bool) (outcome string, _ error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Admin)
	if err != nil {
		return "", err
	}
	relations, err := relationdb.RelationsNamed(ctx, s.db, env.ID, name)
	if err != nil {
		return "", err
	}
	dying := slices.DeleteFunc(slices.Clone(relations), func(r relationdb.Relation) bool { return r.Status != model.Dying })
	switch {
	case len(relations) == 0:
		return tokenForgotten, s.forgetOffer(ctx, env, name)
	case len(dying) > 0 && force:
		return s.abandon(ctx, dying)
	case len(dying) > 0:
		return relationLeft, AwaitGoodbyes(ctx, s.db, env.ID, name)
	case force && len(relations[0].Token.Addresses) > 0:
		return relationTerminated, relationdb.AbandonRelation(ctx, s.db, relations[0],
			"it was ended by "+caller.Name()+"; remove its block, or accept a token for "+relations[0].Offer)
	}
	return "", errkind.Errorf(state.ErrInUse, "the relation %s is still declared; remove its block, and apply", name)
}

// abandon drops dying relations. An offer in this database can always be reached, so it is told first.
func (s *Service) abandon(ctx context.Context, dying []relationdb.Relation) (outcome string, err error) {
	outcome = relationLeft
	for _, r := range dying {
		if held, foreign := pass.Verify(relationdb.MacaroonKey(s.db), r.Token.Secret); foreign != nil {
			outcome = relationAbandoned
		} else if err := NewConsumerService(s.db).Leave(ctx, held, r.ID); err != nil && !errors.Is(err, errors.Forbidden) {
			return "", err
		}
		if err := relationdb.DropRelation(ctx, s.db, r); err != nil {
			return "", err
		}
	}
	return outcome, nil
}

func (s *Service) forgetOffer(ctx context.Context, env state.Environment, name string) error {
	users, err := relationdb.RelationsTo(ctx, s.db, env.ID, name)
	if err != nil {
		return err
	}
	if len(users) > 0 {
		return errkind.Errorf(state.ErrInUse, "%s is the offer of the relation %s; remove that block first, and apply", name, users[0].Name)
	}
	forgotten, err := relationdb.ForgetOffer(ctx, s.db, env.ID, name)
	if err == nil && !forgotten {
		err = errkind.Errorf(errors.NotFound, "%q has no relation %q, and has accepted no such offer; `reeve relation list` shows its relations", env.Name, name)
	}
	return err
}

// AwaitGoodbyes waits up to goodbyeTimeout for the dying relations of a name to end, or for
// all of them if the name is empty. It is state.ErrInUse if one does not.
func AwaitGoodbyes(ctx context.Context, db *state.DB, env state.EnvironmentID, name string) error {
	watcher := relationdb.WatchOffersAndRelations(db, env)
	defer watcher.Kill()
	timeout := time.After(goodbyeTimeout)
	for late := false; ; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-timeout:
			late = true
		case <-watcher.Changes():
		}
		relations, err := relationdb.Relations(ctx, db, []state.EnvironmentID{env})
		i := slices.IndexFunc(relations, func(r relationdb.Relation) bool { return r.Status == model.Dying && (name == "" || r.Name == name) })
		if err != nil || i < 0 {
			return err
		}
		if late {
			return errkind.Errorf(state.ErrInUse, "the relation %s is still dying: %s", relations[i].Name, relations[i].Reason)
		}
	}
}
