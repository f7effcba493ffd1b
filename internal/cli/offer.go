package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
)

func (a *app) offerCommand() *cobra.Command {
	return help.Group("offer", "Manage who may relate to an environment's offers",
		a.offerListCommand(), a.offerGrantCommand(), a.offerTokenCommand(), a.offerRevokeCommand(),
		a.offerSuspendCommand("suspend", true, "Stop the flow of values; both sides keep the last ones"),
		a.offerSuspendCommand("resume", false, "End a suspension"),
		a.offerRemoveCommand())
}

// offerTarget is an offer, and the consumer that a command is about, if any.
type offerTarget struct{ environment, offer, consumer string }

func (t offerTarget) String() string { return t.environment + "." + t.offer }

// consumerFlag is the flag by which a command names a consumer.
type consumerFlag struct {
	name, usage string
	required    bool
}

// withOfferArg sets the RunE of a command whose argument is an offer, and returns the command. The offer
// is given as ENV.NAME, or as NAME in the environment of -e. The command prints the text that run returns.
func (a *app) withOfferArg(command *cobra.Command, flag consumerFlag, run func(context.Context, offerTarget) (string, error)) *cobra.Command {
	var t offerTarget
	command.Flags().StringVar(&t.consumer, flag.name, "", flag.usage)
	command.PreRunE = func(_ *cobra.Command, args []string) error {
		var qualified bool
		t.environment, t.offer, qualified = strings.Cut(args[0], ".")
		if !qualified {
			t.environment, t.offer = a.Environment, args[0]
		}
		switch {
		case t.environment == "" || t.offer == "":
			return help.UsageError(command, "%q is not ENV.NAME", args[0])
		case flag.required && t.consumer == "":
			return help.UsageError(command, "--%s is missing", flag.name)
		}
		return nil
	}
	command.RunE = a.printing(func(ctx context.Context, _ []string) (string, error) { return run(ctx, t) })
	return command
}

func (a *app) offerListCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "list",
		Short:   "List offers with their consumers, of all environments unless one is named",
		Example: "  reeve offer list",
		RunE: a.connected(func(ctx context.Context, _ []string) error {
			request := &adminv1.ListOffersRequest{Environment: a.Environment, All: !a.namesEnvironment()}
			return printList(a, a.Client.Offers(ctx, request), render.Offers)
		}),
	})
}

func (a *app) offerGrantCommand() *cobra.Command {
	return a.withOfferArg(&cobra.Command{
		Use:   "grant OFFER",
		Short: "Let an environment of this controller relate to an offer",
		Long: `Let an environment of this controller relate to an offer, or do so again after a
revocation. Given the name of a token that was revoked, it makes that token good again.`,
		Example: "  reeve offer grant platform.db --to shop",
	}, consumerFlag{"to", "the consuming environment's `name`", true}, func(ctx context.Context, t offerTarget) (string, error) {
		_, err := a.Client.GrantOffer(ctx, &adminv1.GrantOfferRequest{Environment: t.environment, Offer: t.offer, Consumer: t.consumer})
		return fmt.Sprintf("The offer %s is granted to %s.\n", t, t.consumer), err
	})
}

func (a *app) offerTokenCommand() *cobra.Command {
	return a.withOfferArg(&cobra.Command{
		Use:   "token OFFER",
		Short: "Print a token with which another controller's environment relates to an offer",
		Long: `Print a token for "reeve relation accept" on another controller. It lasts until it is
revoked. After a revocation, a new token grants again and leaves the old ones revoked.`,
		Example: "  reeve offer token platform.db --as billing",
	}, consumerFlag{"as", "the consumer's `name`, with which its keys begin", true}, func(ctx context.Context, t offerTarget) (string, error) {
		response, err := a.Client.CreateOfferToken(ctx, &adminv1.CreateOfferTokenRequest{Environment: t.environment, Offer: t.offer, Consumer: t.consumer})
		return response.GetToken() + "\n", err
	})
}

func (a *app) offerRevokeCommand() *cobra.Command {
	return a.withOfferArg(&cobra.Command{
		Use:   "revoke OFFER",
		Short: "Give a consumer nothing new until it is granted again",
		Long: `Give a consumer nothing new, and take nothing from it, until it is granted again.
It keeps the values that it has, and what was made for it stays.`,
		Example: "  reeve offer revoke platform.db --from shop",
	}, consumerFlag{"from", "the consumer's `name`", true}, func(ctx context.Context, t offerTarget) (string, error) {
		_, err := a.Client.RevokeOffer(ctx, &adminv1.RevokeOfferRequest{Environment: t.environment, Offer: t.offer, Consumer: t.consumer})
		return fmt.Sprintf("The offer %s is revoked from %s, which keeps the values that it has.\n", t, t.consumer), err
	})
}

func (a *app) offerSuspendCommand(verb string, suspended bool, short string) *cobra.Command {
	return a.withOfferArg(&cobra.Command{
		Use:     verb + " OFFER",
		Short:   short,
		Example: fmt.Sprintf("  reeve offer %s platform.db\n  reeve offer %[1]s platform.db --for shop", verb),
	}, consumerFlag{"for", "only for the consumer of this `name`", false}, func(ctx context.Context, t offerTarget) (string, error) {
		done := "resumed"
		if suspended {
			done = "suspended"
		}
		if t.consumer != "" {
			done += " for " + t.consumer
		}
		_, err := a.Client.UpdateOffer(ctx, &adminv1.UpdateOfferRequest{Environment: t.environment, Offer: t.offer, Consumer: t.consumer, Suspended: &suspended})
		return fmt.Sprintf("The offer %s is %s.\n", t, done), err
	})
}

func (a *app) offerRemoveCommand() *cobra.Command {
	var force bool
	command := a.withOfferArg(&cobra.Command{
		Use:   "remove OFFER",
		Short: "Remove an offer's grants, and void their tokens for good",
		Long: `Remove an offer's grants, or one consumer's, and void their tokens for good. It is refused
while they have relations, unless --force terminates those: their requests are dropped, and
so what was made for them is destroyed. The offer itself goes when its block does.`,
		Example: "  reeve offer remove platform.db --from billing --force",
	}, consumerFlag{"from", "only the grant to the consumer of this `name`", false}, func(ctx context.Context, t offerTarget) (string, error) {
		response, err := a.Client.RemoveOffer(ctx, &adminv1.RemoveOfferRequest{Environment: t.environment, Offer: t.offer, Consumer: t.consumer, Force: force})
		if err != nil {
			return "", err
		}
		text := fmt.Sprintf("The offer %s has no grants left. It goes when its block does.\n", t)
		if t.consumer != "" {
			text = fmt.Sprintf("The grant of %s to %s is removed.\n", t, t.consumer)
		}
		for _, key := range response.GetTerminated() {
			text += fmt.Sprintf("The relation %s is terminated.\n", key)
		}
		return text, nil
	})
	command.Flags().BoolVar(&force, "force", false, "terminate their relations from this side alone")
	return command
}
