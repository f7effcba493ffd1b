package cli

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/security/auth"
)

func (a *app) relationCommand() *cobra.Command {
	return help.Group("relation", "Manage an environment's relations to offers",
		a.relationListCommand(), a.relationAcceptCommand(), a.relationRemoveCommand())
}

func (a *app) relationListCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "list",
		Short:   "List an environment's relations",
		Example: "  reeve relation list -e shop",
		RunE: a.connected(func(ctx context.Context, _ []string) error {
			return printList(a, a.Client.Relations(ctx, &adminv1.ListRelationsRequest{Environment: a.Environment}), render.Relations)
		}),
	})
}

func (a *app) relationAcceptCommand() *cobra.Command {
	var name string
	command := &cobra.Command{
		Use:   "accept TOKEN",
		Short: "Make another controller's offer known to an environment",
		Long: `Make another controller's offer known to an environment, under its own ENV.NAME or
another name. TOKEN comes from "reeve offer token"; "-" reads it from standard input.`,
		Example: "  reeve relation accept TOKEN -e billing\n  reeve relation accept - --as east.db -e billing",
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			token, err := offerToken(args[0])
			if err != nil {
				return "", err
			}
			response, err := a.Client.AcceptOffer(ctx, &adminv1.AcceptOfferRequest{Environment: a.Environment, Token: token.String(), Name: name})
			return fmt.Sprintf("The environment %q can now relate to the offer %q, which knows it as %s.\n",
				a.Environment, response.GetName(), response.GetConsumer()), err
		}),
	}
	command.Flags().StringVar(&name, "as", "", "the `name` by which relation blocks are to know the offer")
	return command
}

func offerToken(arg string) (auth.Token, error) {
	if arg != "-" {
		return auth.ParseToken(arg)
	}
	const longest = 64 << 10
	text, err := io.ReadAll(io.LimitReader(os.Stdin, longest))
	if err != nil {
		return auth.Token{}, errors.Annotate(err, "reading the token")
	}
	return auth.ParseToken(string(text))
}

func (a *app) relationRemoveCommand() *cobra.Command {
	var force bool
	command := &cobra.Command{
		Use:   "remove NAME",
		Short: "End a relation whose offer cannot be reached",
		Long: `A relation ends by itself once its block is removed. This waits a moment for that, and
otherwise says what it waits for. When the offering controller is gone for good, --force ends
the relation from this side alone. Given the name of an accepted offer, it forgets that token.`,
		Example: "  reeve relation remove db --force -e billing",
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			response, err := a.Client.RemoveRelation(ctx, &adminv1.RemoveRelationRequest{Environment: a.Environment, Name: args[0], Force: force})
			if err != nil {
				return "", err
			}
			const notToldNote = " The offering side was not told; if it returns, `reeve offer remove` drops the request there."
			text := fmt.Sprintf("The relation %s is removed.", args[0])
			switch response.GetOutcome() {
			case "abandoned":
				text += notToldNote
			case "terminated":
				text = fmt.Sprintf("The relation %s is terminated, and goes when its block does.", args[0]) + notToldNote
			case "forgotten":
				text = fmt.Sprintf("The token of %s is forgotten.", args[0])
			}
			return text + "\n", nil
		}),
	}
	command.Flags().BoolVar(&force, "force", false, "end it without the offering side")
	return command
}
