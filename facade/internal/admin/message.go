package admin

import (
	"cmp"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/reeve/reeve/actors"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/state/resourcedb"
)

func convertStrings[To, From ~string](items []From) []To {
	return listing.Map(items, func(item From) To { return To(item) })
}

// text makes prose that never passed through the database fit a protobuf string.
func text(s string) string { return strings.ToValidUTF8(s, "\uFFFD") }

func timestamp(t time.Time) *timestamppb.Timestamp {
	if t.IsZero() {
		return nil
	}
	return timestamppb.New(t)
}

func environmentMessage(env state.Environment) *adminv1.Environment {
	return &adminv1.Environment{
		Name:     env.Name,
		Id:       env.UUID,
		Created:  timestamp(env.Created),
		Halted:   env.Halted,
		Settings: env.Settings,
		Progress: progressMessage(env.Progress),
	}
}

func progressMessage(p model.Progress) *adminv1.Progress {
	counts := make(map[string]int32, len(p.Counts))
	for status, count := range p.Counts {
		if count > 0 {
			counts[string(status)] = int32(count)
		}
	}
	return &adminv1.Progress{Release: int32(p.Release), Status: string(p.Status), Reason: p.Reason, Counts: counts, Warnings: p.Warnings}
}

func statusMessage(status inspect.EnvironmentStatus) *adminv1.EnvironmentStatus {
	progress := progressMessage(status.Progress)
	return &adminv1.EnvironmentStatus{
		Name:     status.Name,
		Halted:   status.Halted,
		Release:  progress.GetRelease(),
		Status:   progress.GetStatus(),
		Reason:   progress.GetReason(),
		Counts:   progress.GetCounts(),
		Agents:   listing.Map(status.Agents, agentMessage),
		Warnings: progress.GetWarnings(),
		Fault:    status.Fault,

		Offers:    listing.Map(status.Offers, offerMessage),
		Relations: listing.Map(status.Relations, relationMessage),
		Repairs:   listing.Map(status.Repairs, actionMessage),

		FailingWebhooks: listing.Map(status.FailingWebhooks, webhookMessage),
		Source:          sourceMessage(status.Source),
	}
}

func agentMessage(a agentdb.Agent) *adminv1.Agent {
	message := &adminv1.Agent{
		Name: a.Name, Connected: a.Connected, Paused: a.Paused, Draining: a.Draining, Hostname: a.Hostname, Version: a.Version,
		Revoked: a.Revoked, CopyHost: a.CopyHost, Labels: a.Labels,
	}
	if a.ForgetAfter > 0 {
		message.ForgetAfter = durationpb.New(a.ForgetAfter)
	}
	return message
}

func workerMessage(w actors.Status) *adminv1.Worker {
	return &adminv1.Worker{
		Path: text(w.Path), State: string(w.State), Restarts: int32(w.Restarts), LastError: text(w.LastError), Since: timestamp(w.Since),
	}
}

func resourceMessage(r resourcedb.Summary) *adminv1.Resource {
	return &adminv1.Resource{
		Address:  string(r.Address),
		Id:       string(r.ID),
		Type:     r.Type,
		Agent:    r.Agent,
		Status:   string(r.Status),
		Reason:   r.Reason,
		Declared: r.Declared,
		Paused:   r.Paused,
		Release:  int32(r.Release),
		Durable:  r.Durable,
		LastRead: timestamp(r.LastRead),
	}
}

func actionMessage(a resourcedb.Action) *adminv1.Action {
	return &adminv1.Action{
		Id:      string(a.ID),
		Address: string(a.Address),
		Type:    a.Type,
		Agent:   a.Agent,
		Kind:    string(a.Kind),
		Cause:   string(a.Cause),
		Actor:   a.Actor,
		Release: int32(a.Release),
		Status:  string(a.Status),
		Change:  string(cmp.Or(a.Change, model.Unchanged)),
		Message: a.Message,
		Started: timestamp(a.Started),
		Ended:   timestamp(a.Ended),
		Diff:    listing.Map(a.Diff, diffMessage),
		Logs: listing.Map(a.Logs, func(l model.LogLine) *adminv1.LogLine {
			return &adminv1.LogLine{Time: timestamp(l.Time), Level: string(l.Level), Message: l.Message}
		}),
	}
}

func diffMessage(d model.AttributeDiff) *adminv1.AttributeDiff {
	return &adminv1.AttributeDiff{Path: d.Path, Before: d.Before, After: d.After, Replaces: d.Replaces}
}

func outcomeMessage(outcome *inspect.Outcome) *adminv1.Outcome {
	if outcome == nil {
		return nil
	}
	return &adminv1.Outcome{
		Status:       string(outcome.Status),
		Reason:       outcome.Reason,
		Resources:    listing.Map(outcome.Resources, resourceMessage),
		AbsentAgents: outcome.AbsentAgents,
		Outputs:      outputMessages(outcome.Outputs),
	}
}

func outputMessages(outputs map[string]inspect.Output) map[string]*adminv1.Output {
	messages := make(map[string]*adminv1.Output, len(outputs))
	for name, output := range outputs {
		messages[name] = &adminv1.Output{Value: &adminv1.Value{Json: output.JSON, Type: output.Type}, Sensitive: output.Sensitive}
	}
	return messages
}

func findingsMessage(findings deploy.Findings) *adminv1.Findings {
	return &adminv1.Findings{Notes: listing.Map(findings.Notes, text), UncheckedProviders: convertStrings[string](findings.Unchecked)}
}
