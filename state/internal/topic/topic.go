// Package topic names what a write announces with NOTIFY, and so what a watcher can wait for.
//
// The topic of one environment ends in "/" and its id. Controllers of different versions, and
// the SQL functions end_grants and save_published, rely on these spellings.
package topic

import (
	"strconv"
	"strings"
)

// Topic is the payload of a notification.
type Topic string

// The topics that belong to no environment.
const (
	Environments        Topic = "environments"         // one is created or removed, or changes its owner
	Settings            Topic = "settings"             // the settings of any environment change
	Controllers         Topic = "controllers"          // one joins, begins to leave or has left
	KnownControllers    Topic = "known controllers"    // never sent: a lease's renewal raises it within the process
	Users               Topic = "users"                // a token is revoked, or a grant changes
	CheckpointDeletions Topic = "checkpoint deletions" // a checkpoint has files to be freed
)

// environmentID is state.EnvironmentID, whose package imports this one.
type environmentID interface{ ~int64 }

func of[E environmentID](env E, kind string) Topic {
	return Topic(kind + "/" + strconv.FormatInt(int64(env), 10))
}

// Wildcard returns the topic Anything of t's environment, or the empty topic if t has none.
func (t Topic) Wildcard() Topic {
	if slash := strings.LastIndexByte(string(t), '/'); slash >= 0 {
		return "*" + t[slash:]
	}
	return ""
}

// Anything is never sent. Its watchers are woken by every other topic of the environment.
func Anything[E environmentID](env E) Topic { return of(env, "*") }

// Releases says that the environment has a new release.
func Releases[E environmentID](env E) Topic { return of(env, "releases") }

// Controls says that its model.Controls have changed, or that it has a new request or provider build.
func Controls[E environmentID](env E) Topic { return of(env, "controls") }

// Progress says that its scheduler has committed, or that the environment was removed.
func Progress[E environmentID](env E) Topic { return of(env, "progress") }

// Owner says that another controller owns it now.
func Owner[E environmentID](env E) Topic { return of(env, "owner") }

// Log says that more of its actions are in its log file.
func Log[E environmentID](env E) Topic { return of(env, "log") }

// Checkpoints says that one of its checkpoints has changed.
func Checkpoints[E environmentID](env E) Topic { return of(env, "checkpoints") }

// Agents says that one of its agents has joined, was removed or has other labels.
func Agents[E environmentID](env E) Topic { return of(env, "agents") }

// AgentRemovals says that one of its agents was removed.
func AgentRemovals[E environmentID](env E) Topic { return of(env, "removals") }

// Revocation says that an agent was revoked.
func Revocation[E environmentID](env E, agent string) Topic { return of(env, "revocation/"+agent) }

// Exchange says that it has received something from the other side of an offer or a relation.
func Exchange[E environmentID](env E) Topic { return of(env, "exchange") }

// OffersAndRelations says that it has gained or lost an offer or a relation.
func OffersAndRelations[E environmentID](env E) Topic { return of(env, "parties") }

// OfferTokens says that it was granted an offer, or that a token which it accepted has changed.
func OfferTokens[E environmentID](env E) Topic { return of(env, "invitations") }

// RelationStatus says that a consumer or a relation has changed in a way that only its status shows.
func RelationStatus[E environmentID](env E) Topic { return of(env, "standings") }

// Proposals says that it has a new proposal, or that one was reviewed or planned again.
func Proposals[E environmentID](env E) Topic { return of(env, "proposals") }

// Pulls says that what is known of its pull requests has changed.
func Pulls[E environmentID](env E) Topic { return of(env, "pulls") }

// Freezes says that one of its freezes was added or lifted.
func Freezes[E environmentID](env E) Topic { return of(env, "freezes") }

// Webhooks says that it has gained or lost a webhook.
func Webhooks[E environmentID](env E) Topic { return of(env, "webhooks") }

// Outbox says that one of its webhooks has new events, or that an attempt to deliver some has ended.
func Outbox[E environmentID](env E) Topic { return of(env, "outbox") }

// Source says that its source should be looked at: it or a variable has changed, or the repository has posted.
func Source[E environmentID](env E) Topic { return of(env, "source") }

// SourceStatus says that its source has changed in a way that only its status shows.
func SourceStatus[E environmentID](env E) Topic { return of(env, "source status") }

// Offer says that an offer's data, health or suspension has changed.
func Offer[E environmentID](env E, name string) Topic { return of(env, "offer/"+name) }

// Relation says that a relation was published, removed or terminated.
func Relation[E environmentID](env E, name string) Topic { return of(env, "relation/"+name) }

// Member says that one consumer's registration, request or reply has changed.
func Member[E environmentID](env E, offer, key string) Topic { return of(env, "member/"+offer+"/"+key) }

// Grant says that the grant of an offer has changed or ended.
func Grant(id string) Topic { return Topic("grant/" + id) }
