package render

import (
	"cmp"
	"fmt"
	"strings"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/webhook"
)

// Webhooks is a table of webhooks.
func Webhooks(webhooks []*adminv1.Webhook) string {
	return table("NAME FORMAT EVENTS LAST_DELIVERY WAITING STATUS", webhooks, func(w *adminv1.Webhook) []string {
		status := "ok"
		if w.GetError() != "" {
			status = "failing " + webhookFailure(w)
		}
		return []string{
			w.GetName(), w.GetFormat(), cmp.Or(strings.Join(w.GetEvents(), ","), "all"), localTime(w.GetDelivered()), number(w.GetWaiting()), status,
		}
	})
}

// failingWebhooks writes a line for each webhook, for a status.
func failingWebhooks(webhooks []*adminv1.Webhook) string {
	var rows [][]string
	for _, w := range webhooks {
		rows = append(rows, []string{w.GetName(), counted(int(w.GetWaiting()), "event") + " undelivered", webhookFailure(w)})
	}
	return columns(rows)
}

func webhookFailure(w *adminv1.Webhook) string {
	return fmt.Sprintf("since %s: %s", localTime(w.GetFailingSince()), w.GetError())
}

// EventTypes lists types of event for a command's help, each on a line of its own.
func EventTypes(types []webhook.EventType) string {
	return concat(types, func(t webhook.EventType) string { return "\n  " + string(t) })
}
