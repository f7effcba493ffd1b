package system

import (
	"context"

	"github.com/reeve/reeve/internal/model"
)

// DiscoverServices is the part of Discover that asks systemd.
func DiscoverServices(ctx context.Context) (map[string]model.Discovery, error) {
	found := discoveries{}
	return found, found.addServices(ctx)
}
