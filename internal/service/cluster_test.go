package service

import "github.com/reeve/reeve/internal/auth"

var _ = require(map[string]need{"ListControllers": {auth.KindUser, viewer}})

var _ = exempt("Addresses")
