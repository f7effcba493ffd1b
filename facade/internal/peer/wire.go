// Package peer lets any controller serve any call. What needs the memory of an
// environment's owner goes there, through an API that only controllers can call.
//
// It works below package service, so a caller is checked and audited once, where the
// call came in. The server answers from its own workers alone and forwards nothing, so
// there can be no loop.
package peer

import (
	"encoding/json"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
)

// The calls. Their messages are JSON. Controllers of two versions meet during an
// upgrade, so a change that the other could misread needs a new prefix.
const (
	prefix      = "/reeve.peer.v1/"
	linkPath    = prefix + "Link/" // and then the environment's id and the agent
	buildPath   = prefix + "Build"
	planPath    = prefix + "Plan"
	askPath     = prefix + "Ask"
	logsPath    = prefix + "Logs"
	workersPath = prefix + "Workers"
	faultsPath  = prefix + "Faults"
	restartPath = prefix + "Restart"
)

// buildRequest is answered with a build that lacks its schema, which is in the database.
type buildRequest struct {
	Environment state.EnvironmentID
	Requirement model.Requirement
}

type planRequest struct {
	Environment state.EnvironmentID
	Files       bundle.Bundle
	Inputs      config.Inputs // its builds lack their schemas
	model.PlanOptions
}

type askRequest struct {
	Environment state.EnvironmentID
	Agent       string
	Request     model.AgentRequest
}

type logsRequest struct{ Environment state.EnvironmentID }

// logs holds the lines of open actions. As a message it holds only the actions that
// have changed, with no lines for those that are no longer open.
type logs = map[model.ActionID][]model.LogLine

type restartRequest struct{ Path, Cause string }

type nothing struct{}

// codec implements connect.Codec.
type codec struct{}

func (codec) Name() string                             { return "json" }
func (codec) Marshal(message any) ([]byte, error)      { return json.Marshal(message) }
func (codec) Unmarshal(data []byte, message any) error { return json.Unmarshal(data, message) }
