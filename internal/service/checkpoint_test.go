package service

import "github.com/reeve/reeve/internal/auth"

// Those that need no role here judge the caller by the checkpoint that they name.
var _ = require(map[string]need{
	"CreateCheckpoint":       {auth.KindUser, operator},
	"GetCheckpointInputs":    {auth.KindUser, operator},
	"ListCheckpoints":        {auth.KindUser, viewer},
	"RestoreCheckpoint":      {auth.KindUser, admin},
	"GetCheckpoint":          {auth.KindUser, noRole},
	"UpdateCheckpoint":       {auth.KindUser, noRole},
	"DeleteCheckpoints":      {auth.KindUser, noRole},
	"DownloadCheckpoint":     {auth.KindUser, noRole},
	"ListCheckpointReleases": {auth.KindUser, noRole},
	"RegisterCheckpoint":     {auth.KindUser, noRole},
	"UnregisterCheckpoint":   {auth.KindUser, noRole},
	"ListRegistry":           {auth.KindUser, noRole},
})
