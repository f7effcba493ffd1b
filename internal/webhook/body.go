package webhook

import (
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"time"
)

// Origin says where a message comes from.
type Origin struct {
	Environment string
	Console     *url.URL // nil if there is none to link to
}

// link returns the address of the environment's page in the console, or "".
func (o Origin) link() string {
	if o.Console == nil {
		return ""
	}
	return o.Console.JoinPath("env", o.Environment+"/").String()
}

// standardBody writes a message in the envelope that Standard Webhooks recommends.
func standardBody(from Origin, m Message) ([]byte, error) {
	type data struct {
		Environment string            `json:"environment"`
		Summary     string            `json:"summary"`
		URL         string            `json:"url,omitempty"`
		Counts      map[EventType]int `json:"counts"`
		Events      []Event           `json:"events"`
	}
	envelope := struct {
		Type      string    `json:"type"`
		Timestamp time.Time `json:"timestamp"`
		Data      data      `json:"data"`
	}{"reeve.events", m.Time.UTC(), data{from.Environment, m.summary(), from.link(), m.Counts, make([]Event, len(m.Events))}}
	for i, event := range m.Events {
		event.Time = event.Time.UTC()
		envelope.Data.Events[i] = event
	}
	if m.isTest() {
		envelope.Type = "reeve.test"
	}
	return json.Marshal(envelope)
}

// slackBody writes a message for one of Slack's incoming webhooks. Formatting is off, since
// Slack has no way to escape the '_' and '*' of an address.
func slackBody(from Origin, m Message) ([]byte, error) {
	lines := []string{slackText("Reeve, in " + from.Environment + ": " + m.summary())}
	unlisted := -len(m.Events)
	for _, count := range m.Counts {
		unlisted += count
	}
	for _, event := range m.Events {
		line := "• " + event.headline()
		if event.Times > 1 {
			line += fmt.Sprintf(" (%d times)", event.Times)
		}
		if event.Detail != "" {
			line += ": " + event.Detail
		}
		lines = append(lines, slackText(line))
	}
	if unlisted > 0 {
		lines = append(lines, fmt.Sprintf("… and %d more", unlisted))
	}
	if link := from.link(); link != "" {
		lines = append(lines, "<"+slackText(link)+">")
	}
	return json.Marshal(struct {
		Text        string `json:"text"`
		Markdown    bool   `json:"mrkdwn"`
		UnfurlLinks bool   `json:"unfurl_links"`
	}{Text: strings.Join(lines, "\n")})
}

var slackEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// slackText keeps a text from mentioning anyone, disguising a link or starting a line of its own.
func slackText(text string) string {
	return slackEscapes.Replace(strings.Join(strings.Fields(text), " "))
}
