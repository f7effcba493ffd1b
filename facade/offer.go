package facade

import (
	"github.com/reeve/reeve/facade/internal/relations"
	"github.com/reeve/reeve/internal/security/auth"
)

// OfferClient is the client with which a relation's worker calls the controller of its offer.
type OfferClient = relations.Client

// NewOfferClient returns a client for an offer's token. It connects when it is first used.
func NewOfferClient(token auth.Token) *OfferClient { return relations.NewClient(token) }
