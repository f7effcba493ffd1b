package console

import (
	"maps"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/state/resourcedb"
)

// statusStyle is how a status is shown. It always has a word and an icon, so that colour is never the only
// sign.
type statusStyle struct{ Word, Icon, Tone string }

var statusStyles = map[string]statusStyle{
	"failed":      {Icon: "cross", Tone: "bad"},
	"uncertain":   {Icon: "question", Tone: "bad"},
	"unavailable": {Icon: "barred", Tone: "bad"},
	"held":        {Icon: "lock", Tone: "warn"},
	"undefined":   {Icon: "dashed", Tone: "warn"},
	"drifted":     {Icon: "unequal", Tone: "warn"},
	"unverified":  {Icon: "blind", Tone: "warn"},
	"skipped":     {Icon: "skip", Tone: "stuck"},
	"blocked":     {Icon: "stop", Tone: "stuck"},
	"deploying":   {Icon: "spin", Tone: "busy"},
	"pending":     {Icon: "clock", Tone: "idle"},
	"deployed":    {Icon: "check", Tone: "good"},
	"orphaned":    {Icon: "loose", Tone: "idle"},

	// Of releases and environments.
	"waiting":    {Icon: "clock", Tone: "warn"},
	"superseded": {Icon: "skip", Tone: "idle"},
	"halted":     {Icon: "pause", Tone: "warn"},
	"paused":     {Icon: "pause", Tone: "warn"},
	"warning":    {Icon: "alert", Tone: "warn"},

	// Of agents.
	"connected":    {Icon: "check", Tone: "good"},
	"draining":     {Icon: "clock", Tone: "warn"},
	"disconnected": {Icon: "barred", Tone: "bad"},
	"revoked":      {Icon: "lock", Tone: "bad"},
	"not joined":   {Icon: "dashed", Tone: "warn"},

	// Of workers.
	"starting": {Icon: "spin", Tone: "busy"},
	"running":  {Icon: "check", Tone: "good"},
	"backoff":  {Icon: "cross", Tone: "bad"},
	"stopping": {Icon: "clock", Tone: "warn"},

	// Of offers and relations.
	"open":        {Icon: "check", Tone: "good"},
	"degraded":    {Icon: "alert", Tone: "warn"},
	"joining":     {Icon: "clock", Tone: "warn"},
	"joined":      {Icon: "check", Tone: "good"},
	"unreachable": {Icon: "barred", Tone: "bad"},
	"suspended":   {Icon: "pause", Tone: "warn"},
	"dying":       {Icon: "clock", Tone: "idle"},
	"terminated":  {Icon: "cross", Tone: "bad"},

	// Of proposals and pull requests.
	"applied":    {Icon: "check", Tone: "good"},
	"rejected":   {Icon: "barred", Tone: "idle"},
	"outdated":   {Icon: "clock", Tone: "warn"},
	"approved":   {Icon: "check", Tone: "good"},
	"allowed":    {Icon: "check", Tone: "good"},
	"denied":     {Icon: "cross", Tone: "bad"},
	"frozen":     {Icon: "lock", Tone: "warn"},
	"untrusted":  {Icon: "lock", Tone: "warn"},
	"planning":   {Icon: "spin", Tone: "busy"},
	"unaffected": {Icon: "skip", Tone: "idle"},

	// Of checkpoints.
	"active":            {Icon: "spin", Tone: "busy"},
	"completed":         {Icon: "check", Tone: "good"},
	"error":             {Icon: "cross", Tone: "bad"},
	"partially_deleted": {Word: "partly deleted", Icon: "unequal", Tone: "warn"},
	"deleted":           {Icon: "barred", Tone: "idle"},
}

func styleOf(status string) statusStyle {
	l, known := statusStyles[status]
	if !known {
		l = statusStyle{Icon: "dashed", Tone: "idle"}
	}
	if l.Word == "" {
		l.Word = status
	}
	return l
}

func total(counts map[model.Status]int) (sum int) {
	for _, n := range counts {
		sum += n
	}
	return sum
}

// share is one status's part of a bar. X and Width are in percent.
type share struct {
	Status   model.Status
	Count    int
	X, Width float64
}

// shares lists the statuses that occur, most urgent first. Each gets a visible width, even if it is one in
// ten thousand.
func shares(counts map[model.Status]int) (all []share) {
	const least = 1.5
	for _, status := range model.Statuses() {
		if counts[status] > 0 {
			all = append(all, share{Status: status, Count: counts[status]})
		}
	}
	x, rest := 0.0, 100-least*float64(len(all))
	for i := range all {
		all[i].X, all[i].Width = x, least+rest*float64(all[i].Count)/float64(total(counts))
		x += all[i].Width
	}
	return all
}

// rootCauses holds the statuses that no other resource is to blame for.
var rootCauses = []model.Status{
	model.Failed, model.Uncertain, model.Held, model.Unavailable, model.Undefined, model.Drifted, model.Unverified,
}

// verdict sums up an environment, in a status word and in one line.
type verdict struct{ Status, Headline string }

var troubles = map[model.Status][2]string{
	model.Failed:      {"has failed", "have failed"},
	model.Uncertain:   {"is uncertain", "are uncertain"},
	model.Held:        {"is held for approval", "are held for approval"},
	model.Unavailable: {"lacks its provider", "lack their provider"},
	model.Undefined:   {"waits for a value", "wait for a value"},
	model.Drifted:     {"has drifted", "have drifted"},
	model.Unverified:  {"cannot be checked", "cannot be checked"},
}

// summarize goes by the resources, and not by the last release alone, which may have left a broken one
// untouched.
func summarize(env state.Environment, marked resourcedb.MarkCounts, fault string) verdict {
	progress := env.Progress
	counts, all := standingCounts(env, marked), total(progress.Counts)
	if fault != "" {
		return verdict{"failed", "Stalled: " + fault}
	}
	if env.Halted {
		return verdict{"halted", "Halted: nothing starts until it is resumed"}
	}
	for _, status := range rootCauses {
		if n := counts[status]; n > 0 {
			return verdict{string(status), plural(n, "resource") + " " + either(n == 1, troubles[status][0], troubles[status][1])}
		}
	}
	left := all - counts[model.Deployed] - counts[model.Orphaned]
	switch {
	case env.LastRelease == 0 && all == 0:
		return verdict{"empty", "Nothing has been released yet"}
	case progress.Status == model.ReleaseDeploying || progress.Release < env.LastRelease:
		return verdict{"deploying", "Deploying: " + number(all-left) + " of " + plural(all, "resource") + " done"}
	case progress.Status == model.ReleaseFailed:
		return verdict{"failed", "The last release has failed"}
	case left > 0:
		return verdict{"waiting", plural(left, "resource") + either(left == 1, " is", " are") + " waiting"}
	case progress.Status == model.ReleaseWaiting:
		return verdict{"waiting", "The last release is waiting"}
	case all == 0:
		return verdict{"empty", "Nothing is declared"}
	}
	return verdict{"deployed", "Everything is as declared"}
}

// Verdict is that of the page's environment.
func (v *visit) Verdict() verdict { return summarize(v.Env, v.Marked, v.fault) }

// Standing is standingCounts for the page's environment.
func (v *visit) Standing() map[model.Status]int { return standingCounts(v.Env, v.Marked) }

// standingCounts counts an environment's resources by their Standing.
func standingCounts(env state.Environment, marked resourcedb.MarkCounts) map[model.Status]int {
	counts := map[model.Status]int{}
	maps.Copy(counts, env.Progress.Counts)
	for was, n := range marked.Was {
		counts[was], counts[model.Deploying] = counts[was]+n, max(0, counts[model.Deploying]-n)
	}
	return counts
}

// standing gives a resource its Standing as its status. Its Was then says only that it is being tried or read again.
func standing(r resourcedb.Summary) resourcedb.Summary {
	if r.Status != model.Deploying {
		r.Was = ""
	}
	r.Status = r.Standing()
	return r
}

// AgentStatus says in a word whether an agent can work.
func (*visit) AgentStatus(agent agentdb.Agent) string {
	switch {
	case agent.Revoked:
		return "revoked"
	case agent.Draining:
		return "draining"
	case agent.Connected:
		return "connected"
	case !agent.Seen:
		return "not joined"
	}
	return "disconnected"
}
