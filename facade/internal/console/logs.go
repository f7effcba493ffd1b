package console

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/resourcedb"
)

// logsPerPage counts actions, each of which may have hundreds of lines.
const logsPerPage = 20

// logs searches the logs of all actions.
func (v *visit) logs() (actionsPage, error) {
	v.Title = "Logs"
	page, err := v.searchLogs(listing.Paging{Size: logsPerPage, Cursor: v.get("cursor")})
	if errors.Is(err, errors.NotValid) {
		return actionsPage{Problem: err.Error()}, nil
	}
	return actionsPage{Page: page}, err
}

// searchLogs returns the actions that the query selects, newest first, each with the lines that it selects.
func (v *visit) searchLogs(paging listing.Paging) (listing.Page[resourcedb.Action], error) {
	filter := v.actionFilter()
	var open inspect.ActionPage
	var err error
	if paging.Cursor == "" { // the database has no lines of these yet
		running := filter
		running.Status = model.Deploying
		if open, err = v.listActions(running, listing.Paging{Size: pageSize}); err == nil {
			err = v.addOpenLogs(open.Items)
		}
	}
	if err != nil {
		return open.Page, err
	}
	filter.WithLogs, filter.Text, filter.Level = true, v.get("text"), v.level()
	ended, err := v.listActions(filter, paging)
	ended.Items = slices.DeleteFunc(append(open.Items, ended.Items...), func(a resourcedb.Action) bool { return len(v.selectLines(a.Logs)) == 0 })
	for i := range ended.Items {
		ended.Items[i].Logs = v.selectLines(ended.Items[i].Logs)
	}
	return ended.Page, err
}

func (v *visit) level() model.Level {
	return cmp.Or(model.Level(v.get("level")), model.LevelDebug)
}

// selectLines returns the lines that have the query's text, and at least its level.
func (v *visit) selectLines(lines []model.LogLine) []model.LogLine {
	return slices.DeleteFunc(slices.Clone(lines), func(line model.LogLine) bool {
		return slices.Index(inspect.Levels, line.Level) < slices.Index(inspect.Levels, v.level()) || !listing.Mentions(line.Message, v.get("text"))
	})
}

// Download returns the link to the lines that this page selects, on all of its pages, as a file.
func (v *visit) Download() string { return "logs.txt" + v.With("cursor", "") }

var notInFileName = regexp.MustCompile(`[^\w.-]+`)

// downloadLogs writes one action's lines, or those of every page of a search.
func (c *console) downloadLogs(w http.ResponseWriter, r *http.Request) {
	v := c.visit(r, "")
	var page listing.Page[resourcedb.Action]
	err := v.enter(r.PathValue("env"))
	name := v.Env.Name
	if err == nil && v.get("id") != "" {
		var action resourcedb.Action
		action, err = v.action()
		page.Items, name = []resourcedb.Action{action}, name+"-"+string(action.Address)
	} else if err == nil {
		page, err = v.searchLogs(listing.Paging{Size: pageSize})
	}
	if err != nil {
		c.fail(w, r, v, err)
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Header().Set("Content-Disposition", `attachment; filename="`+notInFileName.ReplaceAllString(name, "_")+`.log"`)
	for writeLogs(w, page.Items) == nil && page.Next != "" {
		if page, err = v.searchLogs(listing.Paging{Size: pageSize, Cursor: page.Next}); err != nil {
			panic(http.ErrAbortHandler) // so that the browser does not take a part for the whole
		}
	}
}

func writeLogs(w io.Writer, actions []resourcedb.Action) error {
	var text strings.Builder
	for _, a := range actions {
		for _, line := range a.Logs {
			fmt.Fprintf(&text, "%s %-5s %s: %s\n",
				line.Time.UTC().Format(time.RFC3339), line.Level, a.Address, strings.ReplaceAll(line.Message, "\n", "\n\t"))
		}
	}
	_, err := io.WriteString(w, visible(text.String()))
	return err
}
