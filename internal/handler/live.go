package handler

import (
	"slices"
	"time"

	"github.com/reeve/reeve/internal/model"
)

const (
	// liveDelay is how long lines are collected into one batch. An action that ends sooner sends none
	// early.
	liveDelay    = 300 * time.Millisecond
	maxLiveLines = 200 // in one batch, which keeps the last ones
	maxLiveBytes = 64 << 10
)

// liveLines is the part of a Log that sends lines while the action still runs.
type liveLines struct {
	send func([]model.LogLine) // nil if nobody listens
	// open says that new lines may be sent, since no secret that is still to be learned can be in them.
	open    bool
	waiting []model.LogLine
	dropped int         // from the front of waiting
	timer   *time.Timer // runs while any line is waiting
}

// setLive says whether the lines that follow may be sent before the action ends, and returns the previous
// setting.
func (l *Log) setLive(open bool) (before bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	before, l.live.open = l.live.open, open
	return before
}

// queueLive adds a line to the next batch. The caller holds the mutex.
func (l *Log) queueLive(line model.LogLine) {
	live := &l.live
	if live.send == nil || !live.open {
		return
	}
	switch len(live.waiting) {
	case 0:
		live.timer = time.AfterFunc(liveDelay, l.sendWaiting)
	case maxLiveLines:
		live.waiting = live.waiting[1:]
		live.dropped++
	}
	live.waiting = append(live.waiting, line)
}

func (l *Log) sendWaiting() {
	l.mu.Lock()
	defer l.mu.Unlock()
	lines, dropped := l.live.waiting, l.live.dropped
	if len(lines) == 0 {
		return // the action has ended
	}
	l.live.waiting, l.live.dropped = nil, 0
	first := len(lines)
	for size := 0; first > 0 && size < maxLiveBytes; size += len(lines[first].Message) {
		first--
		lines[first].Message = shorten(l.redact(lines[first].Message), maxLineBytes)
	}
	lines = lines[first:]
	dropped += first
	if dropped > 0 {
		lines = slices.Insert(lines, 0, leftOut(dropped, lines[0].Time.Add(-time.Nanosecond)))
	}
	l.live.send(lines)
}

// endLive drops the lines that are waiting. Once it returns, nothing more is sent.
func (l *Log) endLive() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.live.timer != nil {
		l.live.timer.Stop()
	}
	l.live = liveLines{}
}

// knowsAllSecrets reports whether all of a task's secrets are known before it runs. For a provider they
// are not: its answer may mark a value as sensitive that it has already put in a warning. Nor are they for
// a command that is given a secret, since its output becomes sensitive when it ends.
func knowsAllSecrets(task model.Task) bool {
	return task.Provider.Source == model.HostProvider && len(task.Config.Sensitive) == 0 && !hasSensitiveCommand(task)
}

func hasSensitiveCommand(task model.Task) bool {
	return slices.ContainsFunc(task.Commands, func(command model.Command) bool { return command.Sensitive })
}
