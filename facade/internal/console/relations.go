package console

import (
	"slices"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/internal/service/relate"
	"github.com/reeve/reeve/state/relationdb"
)

// relation is a state.Relation without its values and its token, which no template is given.
type relation struct {
	Name, Offer string
	Status      model.RelationStatus
	Reason      string
	Health      model.Health
}

type relationsPage struct {
	Relations []relation
	Offers    []relate.Offer
}

func (v *visit) relations() (page relationsPage, err error) {
	v.Title = "Relations"
	if page.Relations, err = v.listRelations(); err != nil {
		return page, err
	}
	page.Offers, err = everyPage(func(paging listing.Paging) (listing.Page[relate.Offer], error) {
		return v.service.Relate.ListOffers(v.ctx, v.caller, v.Env.Name, false, paging)
	})
	return page, err
}

func (v *visit) listRelations() (relations []relation, err error) {
	all, err := everyPage(func(paging listing.Paging) (listing.Page[relationdb.Relation], error) {
		return v.service.Relate.ListRelations(v.ctx, v.caller, v.Env.Name, paging)
	})
	for _, r := range all {
		relations = append(relations, relation{r.Name, r.Offer, r.Status, r.Reason, r.Health})
	}
	return relations, err
}

func (v *visit) brokenRelations() ([]relation, error) {
	all, err := v.listRelations()
	return slices.DeleteFunc(all, func(r relation) bool { return r.Status == model.Joined }), err
}

func everyPage[T any](list func(listing.Paging) (listing.Page[T], error)) (all []T, err error) {
	for paging := (listing.Paging{}); ; {
		page, err := list(paging)
		all = append(all, page.Items...)
		if err != nil || page.Next == "" {
			return all, err
		}
		paging.Cursor = page.Next
	}
}
