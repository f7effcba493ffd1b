package console

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/sourcedb"
	"github.com/reeve/reeve/state/webhookdb"
)

type settingsPage struct {
	Settings   []setting
	Verb       string // the label of the button that changes one
	Source     sourcedb.Summary
	CommitLink string
	Variables  []sourcedb.Variable
	Webhooks   []webhookRow
	Freezes    []deploy.Freeze
}

type setting struct{ Name, Value, Default string }

type webhookRow struct {
	webhookdb.Webhook
	Buttons []button
}

func (v *visit) settings() (page settingsPage, err error) {
	v.Title, page.Verb = "Settings", either(v.mustPropose(), "Propose", "Set")
	defaults := model.DefaultSettings()
	for _, name := range slices.Sorted(maps.Keys(v.Env.Settings)) {
		page.Settings = append(page.Settings, setting{name, v.Env.Settings[name], defaults[name]})
	}
	if page.Source, err = v.source(); err != nil {
		return page, err
	}
	page.CommitLink = commitLink(page.Source, page.Source.Commit.ID)
	if page.Variables, err = v.service.Deploy.ListVariables(v.ctx, v.caller, v.Env.Name); err != nil {
		return page, err
	}
	if page.Freezes, err = v.service.Deploy.ListFreezes(v.ctx, v.caller, v.Env.Name); err != nil {
		return page, err
	}
	webhooks, err := v.service.Notify.ListWebhooks(v.ctx, v.caller, v.Env.Name)
	for _, w := range webhooks {
		row := webhookRow{Webhook: w}
		if v.Can.Administer {
			row.Buttons = []button{{Label: "Test", Verb: testWebhook, Target: w.Name}}
		}
		page.Webhooks = append(page.Webhooks, row)
	}
	return page, err
}

func (c command) changeSetting() (result, error) {
	settings := map[string]string{c.target: strings.TrimSpace(c.form.Get("text"))}
	// A value that is refused may hold a password, as a URL can. So only a valid one is audited.
	if _, err := model.ParseSettings(settings); err != nil {
		return result{}, err
	}
	about := details{"settings." + c.target: settings[c.target]}
	if c.mustPropose() {
		return c.propose(deploy.Proposed{Settings: settings}, about)
	}
	return result{text: "Set " + c.target + "."}, c.updateEnvironment(state.EnvironmentChange{Settings: settings}, about)
}

func (c command) testWebhook() (result, error) {
	var failure string
	err := c.audited("TestWebhook", details{"name": c.target}, func(ctx context.Context) (err error) {
		failure, err = c.service.Notify.TestWebhook(ctx, c.caller, c.Env.Name, c.target)
		return err
	})
	if err == nil && failure != "" {
		err = errors.NewNotYetAvailable(nil, "the webhook "+c.target+" did not take the message: "+failure)
	}
	return result{text: "The webhook " + c.target + " took the message."}, err
}
