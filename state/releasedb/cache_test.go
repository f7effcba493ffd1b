package releasedb

import "testing"

func TestTheCacheKeepsToItsBudget(t *testing.T) {
	var c cache[int, int]
	for i := range 20 {
		c.put(i, i, cacheBytes/3-entryOverhead)
	}
	c.put(99, 99, cacheBytes)
	if newest, _ := c.get(19); newest != 19 || len(c.entries) != 3 {
		t.Errorf("the newest of %d entries is %d, want 19 of 3", len(c.entries), newest)
	}
}
