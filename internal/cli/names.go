package cli

import (
	"context"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model"
)

const (
	// lookupTime bounds the search for names, which nobody has asked to wait for.
	lookupTime = 3 * time.Second
	mostNames  = 20_000
)

// vocabulary is the kind of name that an argument or a flag takes. Completion and
// "did you mean" both draw on it.
type vocabulary int

const (
	anything vocabulary = iota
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

// vocabularyOf goes by the word that stands for an argument in the command's usage line.
func vocabularyOf(command *cobra.Command, position int) vocabulary {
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

// names returns as many of a vocabulary's names as can be had before ctx ends or a call
// fails. Of addresses, it returns only those that start with prefix.
func (a *app) names(ctx context.Context, c *client.Client, v vocabulary, prefix string) []string {
	switch v {
	case environments:
		return namesOf(c.Environments(ctx, &adminv1.ListEnvironmentsRequest{}), mostNames, (*adminv1.Environment).GetName)
	case addresses:
		request := &adminv1.ListResourcesRequest{Environment: a.environment, Address: prefix + "*"}
		return namesOf(c.Resources(ctx, request), mostNames, (*adminv1.Resource).GetAddress)
	case agents:
		return namesOf(c.Agents(ctx, &adminv1.ListAgentsRequest{Environment: a.environment}), mostNames, (*adminv1.Agent).GetName)
	case releases:
		const newest = 30
		request := &adminv1.ListReleasesRequest{Environment: a.environment, PageSize: newest}
		return namesOf(c.Releases(ctx, request), newest, func(r *adminv1.Release) string { return strconv.Itoa(int(r.GetNumber())) })
	case workerPaths:
		return namesOf(c.Workers(ctx, &adminv1.ListWorkersRequest{}), mostNames, (*adminv1.Worker).GetPath)
	case outputs:
		response, _ := c.GetOutputs(ctx, &adminv1.GetOutputsRequest{Environment: a.environment}) // on a failure it has none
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
		if names = append(names, name(item)); len(names) == most {
			break
		}
	}
	return names
}

// holders returns the modules and the block that an address is in, outermost first, and
// then the address itself.
func holders(address string) []string {
	var all []string
	var so model.Address
	for _, step := range model.Address(address).Steps() {
		all = append(all, string(so.Child(step.Name, "")))
		if so = so.Child(step.Name, step.Key); step.Key != "" {
			all = append(all, string(so))
		}
	}
	return all
}
