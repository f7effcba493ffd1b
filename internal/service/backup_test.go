package service

import "github.com/reeve/reeve/internal/auth"

var _ = require(map[string]need{"Backup": {auth.KindUser, admin}})
