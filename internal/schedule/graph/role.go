package graph

import (
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule/signal"
)

// Role is what a node is to a hub. There are four kinds of hub, and each has its own roles.
type Role uint8

// The roles.
const (
	// At the hub of an address:

	Member Role = iota // the address is the node's own, or that of a block or module around it
	Reader             // the node needs the address in today's release
	User               // one of the node's objects was deployed needing the address

	// At the hub of a type on an agent. Creates wait for destroys there, since names may clash.

	Creator
	Destroyer

	// At the hub of a thing on a host, such as a path:

	Claimant // the node is declared to manage the thing
	Owner    // one of the node's objects is the thing
	Sharer   // the node is declared to manage a part of the thing, or one of its objects is such a part

	// At the hub of a host type:

	Seeker // the node is new, and does not know yet which thing it will manage
	Keeper // the node was removed, and its object is kept in case a seeker wants it

	roleCount
)

// roles says what a node tells a hub, and hears from it, in each role. first is the first
// role of that kind of hub.
var roles = [roleCount]struct {
	first        Role
	tells, hears signal.Set
}{
	Member: {Member, signal.ToReaders | signal.ToUsers, signal.ToNeeded | signal.ToUsed},
	// A reader is woken for an imminent destroy, which is an event for it if it subscribes.
	Reader:    {Member, signal.ToNeeded, signal.ToReaders | signal.DestroyImminent},
	User:      {Member, signal.ToUsed, signal.ToUsers},
	Creator:   {first: Creator, hears: signal.DestroyImminent},
	Destroyer: {first: Creator, tells: signal.DestroyImminent},
	Claimant:  {first: Claimant},
	Owner:     {first: Claimant},
	Sharer:    {first: Claimant},
	Seeker:    {first: Seeker, tells: signal.PathUnknown},
	Keeper:    {first: Seeker, hears: signal.PathUnknown},
}

// Key names a hub.
type Key struct {
	first   Role // tells the kinds of hub apart
	Address model.Address
	Agent   string
	Name    string // of the type or the thing
}

// AddressKeys names the hubs of some addresses.
func AddressKeys(addresses []model.Address) []Key {
	keys := make([]Key, len(addresses))
	for i, address := range addresses {
		keys[i].Address = address
	}
	return keys
}

// TypeKey names the hub of a type on an agent.
func TypeKey(agent, resourceType string) Key {
	return Key{first: Creator, Agent: agent, Name: resourceType}
}

// ThingKey names the hub of a thing on an agent's host. See model.Rules.Owns.
func ThingKey(agent, owns string) Key { return Key{first: Claimant, Agent: agent, Name: owns} }

// HostTypeKey names the hub of a host type.
func HostTypeKey(resourceType string) Key { return Key{first: Seeker, Name: resourceType} }
