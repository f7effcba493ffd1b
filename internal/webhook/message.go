// Package webhook says what a notification holds, writes it in the form that its receiver wants, and posts it.
//
// An Event is one piece of news, and a Message is the events that are sent together. Package webhookdb
// keeps both until they are delivered, and the notifier worker decides when to send.
package webhook

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/reeve/reeve/internal/model/errkind"
)

// EventType is a kind of news. Its values are both stored and sent.
type EventType string

// The types of event. The word before the dot says what an event's subject is.
const (
	ReleaseFailed      EventType = "release.failed"
	ReleaseWaiting     EventType = "release.waiting"
	ReleaseDeployed    EventType = "release.deployed"
	ProposalWaiting    EventType = "proposal.waiting"
	ResourceUncertain  EventType = "resource.uncertain"
	ResourceHeld       EventType = "resource.held"
	ResourceUnverified EventType = "resource.unverified"
	ResourceRepaired   EventType = "resource.repaired"
	AgentLost          EventType = "agent.lost"
)

// EventTypes lists every type, in the order in which a summary names them.
func EventTypes() []EventType {
	return []EventType{
		ReleaseFailed, ReleaseWaiting, ReleaseDeployed, ProposalWaiting,
		ResourceUncertain, ResourceHeld, ResourceUnverified, ResourceRepaired, AgentLost,
	}
}

// ParseEventTypes returns the types that some names stand for, in the order of EventTypes. A name
// is a type, or the word before the dot for all the types that begin with it.
func ParseEventTypes(names []string) ([]EventType, error) {
	for _, name := range names {
		if !slices.ContainsFunc(EventTypes(), func(t EventType) bool { return t.matches(name) }) {
			return nil, errkind.Invalidf("%q is no type of event; use some of %s", name, strings.Trim(fmt.Sprint(EventTypes()), "[]"))
		}
	}
	return slices.DeleteFunc(EventTypes(), func(t EventType) bool { return !slices.ContainsFunc(names, t.matches) }), nil
}

func (t EventType) matches(name string) bool {
	noun, _ := t.words()
	return name == noun || name == string(t)
}

// words splits a type at its dot, as into "release" and "failed".
func (t EventType) words() (noun, state string) {
	noun, state, _ = strings.Cut(string(t), ".")
	return noun, state
}

// Event is one piece of news. It holds only what a viewer of its environment may see, and no value of any attribute.
type Event struct {
	Type EventType `json:"type"`
	// Subject is a release's or a proposal's number, a resource's address or an agent's name.
	Subject string `json:"subject"`
	// Detail says why, or what was done. It may be empty.
	Detail string `json:"detail"`
	// Times is how often this happened to the subject since the last message. Time and Detail are of the latest.
	Times int       `json:"times"`
	Time  time.Time `json:"time"`
}

// Message is what one post tells. It is stored as JSON, so that every attempt sends the same.
type Message struct {
	ID   string    `json:"id"`
	Time time.Time `json:"time"`
	// Counts says how many subjects each type of event has. It is empty only in a test.
	Counts map[EventType]int `json:"counts"`
	// Events holds the latest MaxListed of each type, oldest first.
	Events []Event `json:"events"`
}

// MaxListed is how many events of one type a message lists. It only counts the rest.
const MaxListed = 20

// NewMessageID returns an id that no other message has.
func NewMessageID() string { return "msg_" + rand.Text() }

// NewTest returns a message without events, with which to try an endpoint.
func NewTest(now time.Time) Message {
	return Message{ID: NewMessageID(), Time: now, Counts: map[EventType]int{}, Events: []Event{}}
}

func (m Message) isTest() bool { return len(m.Counts) == 0 }

// summary is one line such as "release 7 waiting, 3 resources held".
func (m Message) summary() string {
	if m.isTest() {
		return "this is a test of the webhook"
	}
	var parts []string
	for _, t := range EventTypes() {
		noun, state := t.words()
		first := slices.IndexFunc(m.Events, func(e Event) bool { return e.Type == t })
		switch count := m.Counts[t]; {
		case count > 1:
			parts = append(parts, fmt.Sprintf("%d %ss %s", count, noun, state))
		case first >= 0:
			parts = append(parts, m.Events[first].headline())
		}
	}
	return strings.Join(parts, ", ")
}

// headline is a phrase such as "agent web-1 lost".
func (e Event) headline() string {
	noun, state := e.Type.words()
	return noun + " " + e.Subject + " " + state
}
