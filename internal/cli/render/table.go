package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model"
)

// maxCell is where a table cuts a long reason short; `show` and --json have all of it.
const maxCell = 160

// columns lines up rows. An empty cell shows as "-", except at the end of a row.
func columns(rows [][]string) string {
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		// The empty cells at the end stay, or the columns would not line up across this row.
		cells := make([]string, len(row))
		for len(row) > 0 && row[len(row)-1] == "" {
			row = row[:len(row)-1]
		}
		for i, cell := range row {
			cells[i] = cmp.Or(oneLine(cell), "-")
		}
		fmt.Fprintln(w, strings.Join(cells, "\t"))
	}
	_ = w.Flush() // a strings.Builder does not fail
	return concat(slices.Collect(strings.Lines(b.String())), func(line string) string { return strings.TrimRight(line, " \n") + "\n" })
}

func table[Item any](header string, items []Item, row func(Item) []string) string {
	rows := [][]string{strings.Fields(header)}
	for _, item := range items {
		rows = append(rows, row(item))
	}
	return columns(rows)
}

// concat joins the texts of items.
func concat[Item any](items []Item, text func(Item) string) string {
	var b strings.Builder
	for _, item := range items {
		b.WriteString(text(item))
	}
	return b.String()
}

// Environments is a table of environments.
func Environments(environments []*adminv1.Environment) string {
	return table("NAME RELEASE STATUS RESOURCES", environments, func(e *adminv1.Environment) []string {
		progress := e.GetProgress()
		status := progress.GetStatus()
		if e.GetHalted() {
			status = "halted"
		}
		return []string{e.GetName(), number(progress.GetRelease()), status, Counts(progress.GetCounts())}
	})
}

// Agents is a table of agents.
func Agents(agents []*adminv1.Agent) string {
	return table("NAME STATE HOST VERSION LABELS", agents, func(a *adminv1.Agent) []string {
		return []string{a.GetName(), agentState(a), a.GetHostname(), a.GetVersion(), model.Labels(a.GetLabels()).String()}
	})
}

func agentState(a *adminv1.Agent) string {
	state := "disconnected"
	switch {
	case a.GetRevoked():
		state = "revoked"
	case a.GetConnected() && a.GetDraining():
		state = "stopping"
	case a.GetConnected():
		state = "connected"
	}
	if a.GetPaused() {
		state += ", paused"
	}
	if a.GetCopyHost() != "" {
		state += ", a copy on " + a.GetCopyHost() + " is refused"
	}
	return state
}

// Resources is a table of resources.
func Resources(resources []*adminv1.Resource) string {
	return table("ADDRESS AGENT STATUS LAST_READ REASON", resources, func(r *adminv1.Resource) []string {
		return []string{r.GetAddress(), r.GetAgent(), resourceStatus(r), localTime(r.GetLastRead()), shorten(r.GetReason())}
	})
}

func resourceStatus(r *adminv1.Resource) string {
	if r.GetPaused() {
		return r.GetStatus() + ", paused"
	}
	return r.GetStatus()
}

// Actions is a table of actions.
func Actions(actions []*adminv1.Action) string {
	return table("ID STARTED ADDRESS AGENT KIND STATUS CHANGE RELEASE CAUSE TOOK MESSAGE", actions, func(a *adminv1.Action) []string {
		return []string{
			shortID(a.GetId()), localTime(a.GetStarted()), a.GetAddress(), a.GetAgent(), a.GetKind(), a.GetStatus(), a.GetChange(),
			number(a.GetRelease()), a.GetCause(), took(a), shorten(a.GetMessage()),
		}
	})
}

// Workers is a table of a supervisor tree.
func Workers(workers []*adminv1.Worker) string {
	return table("PATH STATE RESTARTS LAST_ERROR", workers, func(w *adminv1.Worker) []string {
		return []string{w.GetPath(), w.GetState(), strconv.Itoa(int(w.GetRestarts())), shorten(w.GetLastError())}
	})
}

// Counts spells counts by status, those that most need an operator first.
func Counts(counts map[string]int32) string {
	return string(cmp.Or(Palette(false).counts(counts), "none"))
}

// counts is empty if there is nothing to count.
func (p Palette) counts(counts map[string]int32, except ...model.Status) (text Painted) {
	for _, status := range model.Statuses() {
		if n := counts[string(status)]; n > 0 && !slices.Contains(except, status) {
			if text != "" {
				text += ", "
			}
			text += p.style(statusStyle(string(status)), fmt.Sprintf("%d %s", n, status))
		}
	}
	return text
}

func number(release int32) string {
	if release == 0 {
		return ""
	}
	return strconv.Itoa(int(release))
}

func localTime(t *timestamppb.Timestamp) string {
	if t == nil {
		return ""
	}
	return t.AsTime().Local().Format(time.DateTime)
}

func took(a *adminv1.Action) string {
	if a.GetEnded() == nil {
		return ""
	}
	// The two times are read from different clocks.
	return duration(max(0, a.GetEnded().AsTime().Sub(a.GetStarted().AsTime())))
}

func duration(d time.Duration) string {
	if d >= time.Second {
		return d.Round(100 * time.Millisecond).String()
	}
	return fmt.Sprintf("%dms", d.Milliseconds())
}

func shorten(text string) string {
	if runes := []rune(oneLine(text)); len(runes) > maxCell {
		return string(runes[:maxCell-1]) + "…"
	}
	return text
}

// pairs lines up a map's keys and values, sorted by key.
func pairs(m map[string]string) string {
	var rows [][]string
	for _, key := range slices.Sorted(maps.Keys(m)) {
		rows = append(rows, []string{key, m[key]})
	}
	return columns(rows)
}

// counted writes a number with its noun, as in "1 file" and "2 files".
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// causeBy writes why something was done, and by whom if a user asked for it.
func causeBy(cause, actor string) string {
	if actor == "" {
		return cause
	}
	return cause + ", by " + actor
}

// Controllers is a table of controllers, each with the first of its environments.
func Controllers(controllers []*adminv1.Controller) string {
	const named = 5
	return table("ID HOST ADDRESS STATE VERSION ENVIRONMENTS", controllers, func(c *adminv1.Controller) []string {
		addresses, all := c.GetAddresses(), c.GetEnvironments()
		owned := strings.Join(all[:min(len(all), named)], ", ")
		if len(all) > named {
			owned += fmt.Sprintf(" and %d more", len(all)-named)
		}
		return []string{c.GetId(), c.GetHostname(), strings.Join(addresses[:min(len(addresses), 1)], ""), c.GetState(), c.GetVersion(), owned}
	})
}
