package model

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/juju/errors"
)

// Settings are an environment's adjustable values.
type Settings struct {
	Parallelism     int           // actions at a time on each provider configuration of an agent
	SlowCreates     int           // how many more may run, if they only wait for a create
	PersistInterval time.Duration // the longest that a result waits for its commit
	Workspace       string        // terraform.workspace, from the next release on
	RepairInterval  time.Duration // how often an agent checks each resource for drift
	ReportDrift     bool          // drift is reported and not repaired, unless a resource says otherwise
	DestroyLimit    int           // how many objects may be destroyed with no release and no approval
	LogRetention    time.Duration // how long an action is kept after it ended
	// CheckpointInterval is how often a checkpoint is taken if anything changed; 0 for never.
	CheckpointInterval time.Duration
	// MacaroonLifetime is how long a consumer of the environment's offers can go without registering again.
	MacaroonLifetime time.Duration
	// Disposable names the resources that count as disposable although their types do not.
	Disposable Patterns
	// Approvals is how many operators other than its author must approve a change.
	Approvals int
	// PolicyURL is where an OPA server judges each change. It is empty for no policy.
	PolicyURL string
}

// Controls is what operators have set on an environment, apart from its releases.
type Controls struct {
	Settings     Settings
	Halted       bool
	HaltReason   string // why, unless an operator halted it
	PausedAgents []string
	// CatchingUp says that the environment was resumed after its database had gone back in time. Its
	// offers and requests may be out of date, so they are not sent yet.
	CatchingUp bool
}

// setting describes one of the Settings.
type setting struct {
	fallback string                       // the default, as text
	want     string                       // what a valid value looks like, for an error message
	set      func(*Settings, string) bool // parses the text into its field, and reports whether it is valid
}

var settings = map[string]setting{
	"approvals": {"0", "a whole number from 0 to 10", func(s *Settings, text string) bool {
		return setWithin(&s.Approvals, strconv.Atoi, text, 0, 10)
	}},
	"policy_url": {"", "empty, or a URL such as http://opa:8181/v1/data/main, with no password or query", func(s *Settings, text string) bool {
		s.PolicyURL = text
		u, err := url.Parse(text)
		return text == "" || err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" &&
			u.User == nil && !strings.ContainsAny(text, "?#") && strings.Contains(u.Path, "/v1/data/")
	}},
	"parallelism": {"auto", `"auto", or a whole number from 1 to 1000`, func(s *Settings, text string) bool {
		if text == "auto" {
			s.Parallelism, s.SlowCreates = 10, 50
			return true
		}
		return setWithin(&s.Parallelism, strconv.Atoi, text, 1, 1000)
	}},
	"persist_interval": {"100ms", "a duration from 1ms to 1m", func(s *Settings, text string) bool {
		return setWithin(&s.PersistInterval, time.ParseDuration, text, time.Millisecond, time.Minute)
	}},
	"repair_interval": {"10m", "a duration from 100ms to 720h", func(s *Settings, text string) bool {
		return setWithin(&s.RepairInterval, time.ParseDuration, text, 100*time.Millisecond, 720*time.Hour)
	}},
	"drift": {"repair", `"repair" or "report"`, func(s *Settings, text string) bool {
		s.ReportDrift = text == "report"
		return s.ReportDrift || text == "repair"
	}},
	"destroy_limit": {"10", "a whole number, at least 0", func(s *Settings, text string) bool {
		return setWithin(&s.DestroyLimit, strconv.Atoi, text, 0, math.MaxInt)
	}},
	"disposable": {"", "a list of addresses with commas between them, in which * stands for any text", func(s *Settings, text string) bool {
		s.Disposable = Patterns(text)
		return s.Disposable.isValid()
	}},
	"log_retention": {"30d", "a duration from 1s to 36500d", func(s *Settings, text string) bool {
		return setWithin(&s.LogRetention, ParseDuration, text, time.Second, 36500*day)
	}},
	"checkpoint_interval": {"1h", "a duration from 100ms to 365d, or 0 for never", func(s *Settings, text string) bool {
		d, err := ParseDuration(text)
		s.CheckpointInterval = d
		return err == nil && (d == 0 || 100*time.Millisecond <= d && d <= 365*day)
	}},
	"macaroon_lifetime": {"1h", "a duration from 1s to 24h", func(s *Settings, text string) bool {
		return setWithin(&s.MacaroonLifetime, time.ParseDuration, text, time.Second, day)
	}},
	"workspace": {"default", "a name that is not empty", func(s *Settings, text string) bool {
		s.Workspace = text
		return text != "" && !strings.ContainsRune(text, 0)
	}},
}

// setWithin parses a text into a field, and reports whether it is valid and within bounds.
func setWithin[T cmp.Ordered](field *T, parse func(string) (T, error), text string, least, most T) bool {
	value, err := parse(text)
	*field = value
	return err == nil && least <= value && value <= most
}

// DefaultSettings returns every setting by name, with its default as text.
func DefaultSettings() map[string]string {
	defaults := make(map[string]string, len(settings))
	for name, setting := range settings {
		defaults[name] = setting.fallback
	}
	return defaults
}

// ParseSettings reads the given settings, and gives the others their defaults.
func ParseSettings(given map[string]string) (Settings, error) {
	all := DefaultSettings()
	maps.Copy(all, given)
	var parsed Settings
	for _, name := range slices.Sorted(maps.Keys(all)) {
		setting, ok := settings[name]
		if !ok {
			return Settings{}, errors.NewNotValid(nil, fmt.Sprintf("there is no setting %q; the settings are %s",
				name, strings.Join(slices.Sorted(maps.Keys(settings)), ", ")))
		}
		if !setting.set(&parsed, all[name]) {
			return Settings{}, errors.NewNotValid(nil, fmt.Sprintf("%s must be %s, not %q", name, setting.want, all[name]))
		}
	}
	return parsed, nil
}

const day = 24 * time.Hour

// ParseDuration is time.ParseDuration, but also reads a whole number of days, such as 30d.
func ParseDuration(text string) (time.Duration, error) {
	if number, ok := strings.CutSuffix(text, "d"); ok {
		days, err := strconv.ParseUint(number, 10, 16)
		return time.Duration(days) * day, errors.Trace(err)
	}
	return time.ParseDuration(text)
}
