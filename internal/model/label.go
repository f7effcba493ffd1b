package model

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/reeve/reeve/internal/model/errkind"
)

// Labels are what an admin says of an agent, such as its role.
type Labels map[string]string

// AgentList holds every agent that has joined an environment, by name.
type AgentList map[string]Labels

// AgentListType is the data source that selects from the AgentList.
const AgentListType = "reeve_agents"

const maxLabels, maxLabelKey, maxLabelValue = 64, 63, 253

var (
	// A key cannot end in '-', since that is how the command line removes one.
	labelKey   = regexp.MustCompile(`^[A-Za-z0-9]([A-Za-z0-9_./-]*[A-Za-z0-9])?$`)
	labelValue = regexp.MustCompile(`^[A-Za-z0-9_./:@+=-]*$`)
)

// Check refuses what cannot be labels.
func (l Labels) Check() error {
	if len(l) > maxLabels {
		return errkind.Invalidf("at most %d labels can be given at once", maxLabels)
	}
	for _, key := range slices.Sorted(maps.Keys(l)) {
		if len(key) > maxLabelKey || !labelKey.MatchString(key) {
			return errkind.Invalidf("%q cannot be a label's key: use up to %d letters, digits, '.', '/', '-' and '_', "+
				"with a letter or digit at each end", key, maxLabelKey)
		}
		if len(l[key]) > maxLabelValue || !labelValue.MatchString(l[key]) {
			return errkind.Invalidf("%q cannot be the value of the label %s: use up to %d letters, digits and . / : @ + = - _", l[key], key, maxLabelValue)
		}
	}
	return nil
}

// Include reports whether l has each of the other labels, with the same value.
func (l Labels) Include(other Labels) bool {
	for key, want := range other {
		if value, ok := l[key]; !ok || value != want {
			return false
		}
	}
	return true
}

// String returns the labels as in "role=web,zone=a".
func (l Labels) String() string {
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(l)) {
		pairs = append(pairs, key+"="+l[key])
	}
	return strings.Join(pairs, ",")
}
