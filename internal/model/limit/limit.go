// Package limit holds the bounds on what one input may cost, and words their refusals.
//
// They guard the memory, stack and time of a process, so they belong to the process:
// the command line sets them once, before anything else runs.
package limit

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/juju/errors"
)

var all []*Limit

// The limits. docs/reference/limits.md lists them, and a test keeps it true.
var (
	ReleaseSize  = define("release-size", bytes, 512<<20, 1<<30-1<<20) // PostgreSQL stores no larger file
	ReleaseFiles = define("release-files", count, 50_000, unbounded)

	FileTokens    = define("file-tokens", count, 2_000_000, unbounded)
	ReleaseTokens = define("release-tokens", count, 10_000_000, unbounded)
	// The ceilings of these three keep a goroutine's stack below what Go allows.
	Nesting        = define("nesting", count, 1000, 5000)
	ReferenceDepth = define("reference-depth", count, 10_000, 30_000)
	ModuleDepth    = define("module-depth", count, 32, 1000)
	ModuleCalls    = define("module-calls", count, 10_000, unbounded)

	Instances        = define("instances", count, 100_000, unbounded)
	NumberDigits     = define("number-digits", count, 2000, 100_000)
	ValueSize        = define("value-size", bytes, 128<<20, unbounded)
	EvaluationMemory = define("evaluation-memory", bytes, 1<<30, unbounded)
	EvaluationTime   = define("evaluation-time", duration, int64(time.Minute), int64(24*time.Hour))

	Checks = define("checks", count, 4, unbounded)
	Plans  = define("plans", count, 8, unbounded)

	RequestSize      = define("request-size", bytes, 64<<20, 1<<30)
	AgentMessageSize = define("agent-message-size", bytes, 256<<20, 1<<30)
	AgentProcesses   = define("agent-processes", count, 16, unbounded)
	MessageParts     = define("message-parts", count, 4_000_000, unbounded)
	AgentBacklog     = define("agent-backlog", bytes, 512<<20, unbounded)
	ActionLogSize    = define("action-log-size", bytes, 256<<10, unbounded)
	DiscoverySize    = define("discovery-size", bytes, 64<<20, unbounded)

	Connections        = define("connections", count, 50_000, unbounded)
	AddressConnections = define("address-connections", count, 25_000, unbounded)

	FailedSignIns = define("failed-sign-ins", count, 60, 1_000_000)
	Stall         = define("stall", duration, int64(time.Minute), int64(24*time.Hour))
)

// unbounded leaves room to multiply a limit.
const unbounded = math.MaxInt64 >> 16

// Limit is one bound. It is safe for concurrent use.
type Limit struct {
	name    string
	unit    unit
	ceiling int64
	value   atomic.Int64
}

func define(name string, u unit, value, ceiling int64) *Limit {
	l := &Limit{name: name, unit: u, ceiling: ceiling}
	l.value.Store(value)
	all = append(all, l)
	return l
}

// Get returns the most that is allowed: a count, bytes or nanoseconds.
func (l *Limit) Get() int64 { return l.value.Load() }

// Int is Get for a count.
func (l *Limit) Int() int { return int(min(l.Get(), math.MaxInt)) }

// Duration is Get for a time.
func (l *Limit) Duration() time.Duration { return time.Duration(l.Get()) }

// String returns the setting in force, as Set takes it.
func (l *Limit) String() string { return l.name + "=" + l.unit.format(l.Get()) }

// Advice names the limit and says how to raise it, in a sentence without a full stop.
func (l *Limit) Advice() string {
	if l.Get() == l.ceiling {
		return fmt.Sprintf("the limit is %s, which is as high as it goes", l)
	}
	return fmt.Sprintf("the limit is %s; to raise it, set --limit or REEVE_LIMIT to %s=%s or the like",
		l, l.name, l.unit.format(min(2*l.Get(), l.ceiling)))
}

// Exceeded returns the refusal of something that is past the limit.
func (l *Limit) Exceeded(format string, args ...any) *Error {
	return &Error{Limit: l, text: fmt.Sprintf(format, args...) + ": " + l.Advice()}
}

// Error is a refusal. It is of the kind errors.NotValid, since trying again is no cure.
type Error struct {
	Limit *Limit
	text  string
}

func (e *Error) Error() string { return e.text }

func (e *Error) Is(kind error) bool { return kind == errors.NotValid }

// Set changes limits, given as NAME=VALUE with commas between. After an error none has changed.
func Set(settings string) error {
	values := map[*Limit]int64{}
	for setting := range strings.SplitSeq(settings, ",") {
		if strings.TrimSpace(setting) == "" {
			continue
		}
		name, text, _ := strings.Cut(setting, "=")
		l, err := named(strings.TrimSpace(name))
		if err != nil {
			return err
		}
		value, ok := l.unit.parse(strings.TrimSpace(text))
		if !ok || value < 1 {
			return errors.Errorf("the limit %s needs a value above zero, as in %s, not %q", l.name, l, text)
		}
		if value > l.ceiling {
			return errors.Errorf("the limit %s can be at most %s", l.name, l.unit.format(l.ceiling))
		}
		values[l] = value
	}
	for l, value := range values {
		l.value.Store(value)
	}
	return nil
}

// Settings returns all limits in force, as Set takes them.
func Settings() string {
	settings := make([]string, len(all))
	for i, l := range all {
		settings[i] = l.String()
	}
	return strings.Join(settings, ",")
}

func named(name string) (*Limit, error) {
	var names []string
	for _, l := range all {
		if l.name == name {
			return l, nil
		}
		names = append(names, l.name)
	}
	return nil, errors.Errorf("there is no limit %q; there are %s", name, strings.Join(names, ", "))
}

type unit uint8

const (
	count unit = iota
	bytes
	duration
)

var multiples = []struct {
	suffix string
	shift  int
}{{"GiB", 30}, {"MiB", 20}, {"KiB", 10}}

func (u unit) format(n int64) string {
	if u == duration {
		return time.Duration(n).String()
	}
	for _, m := range multiples {
		if u == bytes && n%(1<<m.shift) == 0 {
			return strconv.FormatInt(n>>m.shift, 10) + m.suffix
		}
	}
	return strconv.FormatInt(n, 10)
}

func (u unit) parse(text string) (int64, bool) {
	if u == duration {
		d, err := time.ParseDuration(text)
		return int64(d), err == nil
	}
	shift := 0
	for _, m := range multiples {
		if digits, ok := strings.CutSuffix(text, m.suffix); ok && u == bytes {
			text, shift = strings.TrimSpace(digits), m.shift
			break
		}
	}
	n, err := strconv.ParseInt(text, 10, 64)
	return min(n, math.MaxInt64>>shift) << shift, err == nil && n > 0
}
