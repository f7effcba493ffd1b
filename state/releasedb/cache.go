package releasedb

import (
	"crypto/sha256"
	"sync"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/memory"
)

// cache keeps values that never change, up to cacheBytes. When it is full it
// drops arbitrary entries, so a hit needs no bookkeeping.
type cache[K comparable, V any] struct {
	mu      sync.RWMutex
	used    int
	entries map[K]cacheEntry[V]
}

type (
	fileCache = cache[string, []byte] // by SHA-256, and for a piece its number too
	// A schema is kept by the SHA-256 of its stored form, and never by the name of its build. So environments
	// share one only if their agents have sent the same.
	schemaCache = cache[[sha256.Size]byte, *model.ProviderSchema]
	schemaSums  = cache[buildKey, [sha256.Size]byte]
)

type cacheEntry[V any] struct {
	value V
	size  int
}

const (
	cacheBytes = 64 << 20
	// entryOverhead is roughly what an entry costs apart from its value.
	entryOverhead = 128
)

func (c *cache[K, V]) get(key K) (V, bool) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	entry, ok := c.entries[key]
	return entry.value, ok
}

func (c *cache[K, V]) put(key K, value V, size int) {
	size += entryOverhead
	room := int(memory.Process().CacheSize(cacheBytes))
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, ok := c.entries[key]; ok || size > room {
		return
	}
	for other, entry := range c.entries {
		if c.used+size <= room {
			break
		}
		delete(c.entries, other)
		c.used -= entry.size
	}
	if c.entries == nil {
		c.entries = map[K]cacheEntry[V]{}
	}
	c.entries[key] = cacheEntry[V]{value, size}
	c.used += size
}
