package bundle

import "os"

// CanHold reports whether a clean path from dir leads to something that Collect takes as an extra.
func CanHold(dir, name string) bool {
	c := &collector{dir: dir, files: map[string]source{}}
	if _, err := c.openRoot(); err != nil {
		return false
	}
	levels, _ := splitUp(name)
	info, err := os.Stat(c.onDisk(name))
	return err == nil && levels <= len(c.place) && c.addExtra(c.shortest(name), info) == nil
}
