package model

// Selection narrows a release to some of its resources, and asks for replacements. The zero Selection does neither.
type Selection struct {
	// At most one of Targets and Excludes is set. Each names instances, blocks or modules.
	Targets  []Address `json:"targets,omitempty"`
	Excludes []Address `json:"excludes,omitempty"`
	// Destroy says that what is selected is destroyed, although the release's files declare it.
	Destroy bool `json:"destroy,omitempty"`
	// Replace names the instances whose objects are replaced, although nothing calls for that.
	Replace []Address `json:"replace,omitempty"`
}

// IsPartial reports whether the selection leaves something out.
func (s Selection) IsPartial() bool { return len(s.Targets)+len(s.Excludes) > 0 }
