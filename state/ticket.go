package state

import (
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/seal"
)

// Ticket is a planned release. Whoever made the plan keeps it, sealed, so a plan
// that is never applied leaves no row behind.
type Ticket struct {
	Environment string        `json:"environment"` // its UUID
	Name        string        `json:"name"`        // the environment's
	Base        Base          `json:"base"`
	Release     model.Release `json:"release"`
}

var ticketPlace = seal.Place{"ticket"}

// SealTicket returns a ticket in a form that only this database's controllers can read or make.
func (db *DB) SealTicket(ticket Ticket) ([]byte, error) { return sealJSON(db, ticket, ticketPlace) }

// OpenTicket undoes SealTicket. Anything else is errors.NotValid.
func (db *DB) OpenTicket(sealed []byte) (Ticket, error) {
	ticket, err := unsealValue[Ticket](db, sealed, ticketPlace)
	if err != nil {
		return Ticket{}, failure(errors.NotValid, "the plan was made by another controller or a newer Reeve, or was altered since; make a new plan")
	}
	return ticket, nil
}
