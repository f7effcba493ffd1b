package help

import (
	"context"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/session"
	"github.com/reeve/reeve/internal/model"
)

const (
	// lookupTimeout bounds the listing of names. It is short because the user did not ask for it.
	lookupTimeout = 3 * time.Second
	maxNames      = 20_000
)

// nameKind is the kind of name that an argument or a flag takes. Completion and "Did you mean" both take
// their candidates from it.
type nameKind int

const (
	anything nameKind = iota
	environments
	addresses
	agents
	releases
	workerPaths
	outputs
	settings
	folders
	files
)

// nameKindOf returns the kind of the argument at a position, judging by its placeholder in the command's
// usage line.
func nameKindOf(command *cobra.Command, position int) nameKind {
	words := strings.Fields(command.Use)[1:]
	if position >= len(words) {
		if !strings.HasSuffix(command.Use, "...") {
			return anything
		}
		position = len(words) - 1
	}
	path := strings.Fields(command.CommandPath() + " -")[1:]
	switch word := strings.Trim(words[position], "[]."); {
	case word == "ADDRESS":
		return addresses
	case word == "DIR":
		return folders
	case strings.HasSuffix(word, "FILE"):
		return files
	case word == "RELEASE" || path[0] == "release":
		return releases
	case path[0] == "env" && word == "KEY=VALUE":
		return settings
	case path[0] == "env" && command.Name() != "create":
		return environments
	case path[0] == "agent":
		return agents
	case path[0] == "workers":
		return workerPaths
	case path[0] == "output":
		return outputs
	}
	return anything
}

// listNames returns the names of one kind, or as many as it got before ctx ended or a call failed. Only
// addresses are filtered by prefix.
func listNames(ctx context.Context, s *session.Session, kind nameKind, prefix string) []string {
	switch kind {
	case environments:
		return namesOf(s.Client.Environments(ctx, &adminv1.ListEnvironmentsRequest{}), maxNames, (*adminv1.Environment).GetName)
	case addresses:
		request := &adminv1.ListResourcesRequest{Environment: s.Environment, Address: prefix + "*"}
		return namesOf(s.Client.Resources(ctx, request), maxNames, (*adminv1.Resource).GetAddress)
	case agents:
		return namesOf(s.Client.Agents(ctx, &adminv1.ListAgentsRequest{Environment: s.Environment}), maxNames, (*adminv1.Agent).GetName)
	case releases:
		const newest = 30
		request := &adminv1.ListReleasesRequest{Environment: s.Environment, PageSize: newest}
		return namesOf(s.Client.Releases(ctx, request), newest, func(r *adminv1.Release) string { return strconv.Itoa(int(r.GetNumber())) })
	case workerPaths:
		return namesOf(s.Client.Workers(ctx, &adminv1.ListWorkersRequest{}), maxNames, (*adminv1.Worker).GetPath)
	case outputs:
		response, _ := s.Client.GetOutputs(ctx, &adminv1.GetOutputsRequest{Environment: s.Environment}) // on a failure it has none
		return slices.Sorted(maps.Keys(response.GetOutputs()))
	case settings:
		return slices.Sorted(maps.Keys(model.DefaultSettings()))
	}
	return nil
}

func namesOf[Item any](list iter.Seq2[Item, error], most int, name func(Item) string) (names []string) {
	for item, err := range list {
		if err != nil {
			break
		}
		names = append(names, name(item))
		if len(names) == most {
			break
		}
	}
	return names
}

// enclosing returns the modules and the block that an address is in, outermost first, and then the address
// itself.
func enclosing(address string) []string {
	var all []string
	var parent model.Address
	for _, step := range model.Address(address).Steps() {
		all = append(all, string(parent.Child(step.Name, "")))
		parent = parent.Child(step.Name, step.Key)
		if step.Key != "" {
			all = append(all, string(parent))
		}
	}
	return all
}
