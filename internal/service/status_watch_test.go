package service

import "github.com/reeve/reeve/internal/auth"

var _ = require(map[string]need{"WatchStatus": {auth.KindUser, viewer}})
