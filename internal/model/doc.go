// Package model is Reeve's vocabulary: the types that all other packages pass to each other. It does no
// I/O. This is how the main ones fit together.
//
// A [Release] is one numbered version of an environment's configuration. Evaluating it gives resource
// instances, each with an [Address] and with arguments in a [Value].
//
// For each instance the scheduler keeps one row, a [Resource]. The row has a [Status], and an [Object] for
// each real thing that exists, such as a file or a bucket. An object's [State] is what its provider last
// said about it.
//
// To change or read an object, the scheduler starts an action. It sends a [Task] to an agent, and notes a
// [Run] in the row until the agent answers with a [Result]. An [Action] is the record of this that stays
// in the history. The scheduler saves what it decides in a [Commit], and after a restart rebuilds itself
// from a [Snapshot].
//
// Between actions, agents check objects against their declarations. A [Watch] asks for that, and a [Drift]
// reports what was found. An operator steps in with a [Request]. A [Plan] shows what a release would
// change, and confirming it gives an [Approval].
//
// Environments exchange values too. One publishes an [Offer], another joins it with a [Relation], and the
// first answers that consumer with a [Reply].
//
// The json and cbor tags in this package are a storage format: the database's sealed columns and the
// agent's journal hold these types. Fields may be added or renamed, but a tag and its meaning never
// change.
package model
