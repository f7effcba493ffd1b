package service

import "github.com/reeve/reeve/internal/auth"

var _ = require(map[string]need{
	"GetAbilities":          {auth.KindUser, noRole},
	"WatchChanges":          {auth.KindUser, noRole},
	"GetGraph":              {auth.KindUser, viewer},
	"GetOpenLogs":           {auth.KindUser, viewer},
	"ListResourcesByStatus": {auth.KindUser, viewer},
})

var _ = exempt("Console")
