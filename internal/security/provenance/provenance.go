// Package provenance anonymises the [model.Provenance] that travels with a relation's value, so that it
// tells one party nothing about another.
//
// An offer's data may follow from one consumer's request, and goes to all consumers. So a provenance is
// sent without names, and with an alias in place of each environment's UUID. That is enough to find a
// loop, since an environment need only recognise itself.
package provenance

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

// Outgoing returns a provenance as it leaves the environment with a UUID. The hops of others
// have their aliases already.
func Outgoing(t model.Provenance, uuid string) (sent model.Provenance) {
	own := alias(uuid)
	for _, hop := range t {
		hop.Name = ""
		if hop.ID == uuid {
			hop.ID = own
		}
		sent = append(sent, hop)
	}
	return sent
}

// Incoming returns a provenance as an environment keeps it: with its own UUID and name, and
// with the name that it has for the sender, whose hop is the last.
func Incoming(t model.Provenance, self model.Hop, sender string) (kept model.Provenance) {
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
