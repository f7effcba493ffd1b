package service

import "github.com/reeve/reeve/internal/auth"

var _ = require(map[string]need{
	"ListOffers":       {auth.KindUser, viewer},
	"ListRelations":    {auth.KindUser, viewer},
	"SuspendOffer":     {auth.KindUser, operator},
	"GrantOffer":       {auth.KindUser, admin},
	"CreateOfferToken": {auth.KindUser, admin},
	"RevokeOffer":      {auth.KindUser, admin},
	"RemoveOffer":      {auth.KindUser, admin},
	"AcceptOffer":      {auth.KindUser, admin},
	"RemoveRelation":   {auth.KindUser, admin},
})
