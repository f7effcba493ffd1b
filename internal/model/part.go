package model

import (
	"strconv"
	"strings"
)

// PartOf returns what Rules.Owns gives for a part of a thing, such as `line "^Port " in path /etc/ssh/sshd_config`.
// Many resources may each manage a part of one thing, but not while another manages the whole.
func PartOf(whole, kind, name string) string {
	return kind + " " + strconv.Quote(name) + " in " + whole
}

// WholeOf returns the whole that PartOf was given, or "" if a thing is not a part.
func WholeOf(thing string) string {
	_, rest, _ := strings.Cut(thing, " ")
	name, err := strconv.QuotedPrefix(rest)
	if whole, ok := strings.CutPrefix(rest, name+" in "); ok && err == nil {
		return whole
	}
	return ""
}
