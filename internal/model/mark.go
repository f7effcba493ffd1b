package model

// Mark is a point in an environment's history of commits. Agents and the other sides of relations keep the
// last one that they saw. If the database does not know a mark that one of them presents, it has gone back
// in time, as after a restore from a backup.
type Mark struct {
	Environment string `json:"environment"` // its UUID
	// Term is chosen at random whenever a scheduler starts. A database that went back soon reaches the
	// same revision numbers again, but never in the same term.
	Term     string `json:"term"`
	Revision int64  `json:"revision"`
}

// Receipt is a signed Mark. An environment sends one with each value, and the other side of the relation
// presents it later. Only the sender can read it, and nobody can forge one to halt the sender.
type Receipt string
