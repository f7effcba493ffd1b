package config

import "slices"

// ListsAgents reports whether the configuration has a data "reeve_agents" block.
func (c *Config) ListsAgents() bool {
	for _, m := range c.Modules {
		if slices.ContainsFunc(m.Ordered, func(s *Symbol) bool { return IsAgentList(s.Name) }) {
			return true
		}
	}
	return false
}
