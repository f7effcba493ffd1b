package config

import (
	"slices"
	"sync"
	"weak"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/system/memory"
)

// Loader loads bundles, and remembers the last few. So a release is loaded once although both its check
// and its scheduler need it, and of the next release only the files that differ are parsed. It is safe for
// concurrent use.
type Loader struct {
	mu     sync.Mutex
	recent []loaded // oldest first
}

type loaded struct {
	digest string
	config weak.Pointer[Config]
	// kept is the same, unless it is too large to be kept for the Loader's sake. Then it is found only while another has it.
	kept *Config
}

// These bound the configurations that a Loader keeps, and with them its parsed files.
const (
	maxRemembered     = 4
	maxRememberedSize = 1 << 30
)

// NewLoader returns a Loader that remembers nothing yet.
func NewLoader() *Loader { return &Loader{} }

// Load loads the configuration in a bundle. One with no files declares nothing.
// An error is of the kind errors.NotValid, and shows each problem with its place. Or else it is a *memory.Shortage.
func (l *Loader) Load(b *bundle.Bundle) (*Config, error) {
	digest := b.Digest()
	var earlier []*Config
	l.mu.Lock()
	for _, entry := range l.recent {
		if cfg := entry.config.Value(); cfg != nil && entry.digest == digest {
			l.mu.Unlock()
			return cfg, nil
		} else if cfg != nil {
			earlier = append(earlier, cfg)
		}
	}
	l.mu.Unlock()

	cfg, err := load(b, earlier...)
	if err != nil {
		return nil, err
	}
	l.remember(digest, cfg)
	return cfg, nil
}

func (l *Loader) remember(digest string, cfg *Config) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.recent = append(l.recent, loaded{digest, weak.Make(cfg), cfg})
	if len(l.recent) > maxRemembered {
		l.recent = slices.Delete(l.recent, 0, 1)
	}
	room := memory.Process().CacheSize(maxRememberedSize)
	for i, entry := range slices.Backward(l.recent) {
		if entry.kept == nil || entry.kept.Memory() > room {
			l.recent[i].kept = nil
		} else {
			room -= entry.kept.Memory()
		}
	}
}
