package service

import "github.com/reeve/reeve/internal/auth"

var _ = require(map[string]need{
	"GetCaller":    {auth.KindUser, noRole},
	"CreateTicket": {auth.KindUser, noRole},
	"EndSession":   {auth.KindUser, noRole},

	"CreateUser":       {auth.KindUser, admin},
	"CreateToken":      {auth.KindUser, admin},
	"GetUser":          {auth.KindUser, admin},
	"ListUsers":        {auth.KindUser, admin},
	"SetGrant":         {auth.KindUser, admin},
	"RevokeTokens":     {auth.KindUser, admin},
	"RemoveUser":       {auth.KindUser, admin},
	"ListAuditEntries": {auth.KindUser, admin},
	"GetKeys":          {auth.KindUser, admin},
	"RotateKey":        {auth.KindUser, admin},
})

var _ = exempt("RedeemTicket")
