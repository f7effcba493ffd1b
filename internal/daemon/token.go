package daemon

import (
	"context"
	"slices"

	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/system/wakeup"
)

// maxTokenAddresses bounds the addresses in the token file, which would otherwise grow as controllers come
// and go.
const maxTokenAddresses = 32

// keepTokenCurrent adds the other controllers' addresses to the token file, so that
// commands on this host go on working while this controller is down.
func (c *controller) keepTokenCurrent(token auth.Token) catacomb.Worker {
	db, own := c.open.db, token.Addresses
	return catacomb.Go(func(ctx context.Context) error {
		roster := db.WatchKnownControllers()
		defer roster.Kill()
		for wakeup.Await(ctx, roster.Changes()) {
			addresses := db.KnownControllers().Addresses(own)
			for _, former := range token.Addresses { // it may only be restarting
				if !slices.Contains(addresses, former) && len(addresses) < maxTokenAddresses {
					addresses = append(addresses, former)
				}
			}
			token.Addresses = addresses
			if err := c.folder.write(TokenFile, token.String()); err != nil {
				c.Logger.Warn("cannot add the other controllers' addresses to "+TokenFile, zap.String("error", err.Error()))
			}
		}
		return nil
	})
}
