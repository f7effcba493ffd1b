// Package trail keeps the trail of a relation's value from telling one party about another.
//
// An offer's data may follow from one consumer's request, and goes to all of them. So a
// trail travels without names, and with an alias in place of each environment's UUID.
// That is enough to find a loop, since an environment need only recognise itself.
package trail

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/reeve/reeve/internal/model"
)

// stranger names an environment that is neither side of the relation.
const stranger = "another environment"

func alias(uuid string) string {
	sum := sha256.Sum256([]byte("trail " + uuid))
	return hex.EncodeToString(sum[:16])
}

// Outgoing returns a trail as it leaves the environment with a UUID. The hops of others
// have their aliases already.
func Outgoing(t model.Trail, uuid string) (sent model.Trail) {
	own := alias(uuid)
	for _, hop := range t {
		if hop.Name = ""; hop.ID == uuid {
			hop.ID = own
		}
		sent = append(sent, hop)
	}
	return sent
}

// Incoming returns a trail as an environment keeps it: with its own UUID and name, and
// with the name that it has for the sender, whose hop is the last.
func Incoming(t model.Trail, self model.Hop, sender string) (kept model.Trail) {
	own := alias(self.ID)
	for _, hop := range t {
		switch hop.ID {
		case own:
			hop.ID, hop.Name = self.ID, self.Name
		case t[len(t)-1].ID:
			hop.Name = sender
		default:
			hop.Name = stranger
		}
		kept = append(kept, hop)
	}
	return kept
}
