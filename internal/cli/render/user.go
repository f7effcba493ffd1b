package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// Users is a table of users.
func Users(users []*adminv1.User) string {
	return table("NAME TOKENS ROLES", users, func(u *adminv1.User) []string {
		valid := 0
		for _, token := range u.GetTokens() {
			if !token.GetExpired() {
				valid++
			}
		}
		return []string{u.GetName(), number(int32(valid)), roles(u)}
	})
}

func roles(u *adminv1.User) string {
	var all []string
	for _, grant := range u.GetGrants() {
		role := grant.GetRole() + " " + grantScope(grant.GetEnvironment(), grant.GetCheckpoint())
		if grant.GetIssuer() != "" {
			role += " (through " + grant.GetIssuer() + ")"
		}
		all = append(all, role)
	}
	return cmp.Or(strings.Join(all, ", "), "none")
}

func grantScope(environment, checkpoint string) string {
	switch {
	case environment != "":
		return "in " + environment
	case checkpoint != "":
		return "on checkpoint " + checkpoint
	}
	return "over all"
}

// User shows one user, and marks the token that the reader is using.
func User(u *adminv1.User, ownToken string) string {
	rows := [][]string{{"User:", u.GetName()}, {"Added:", localTime(u.GetCreated())}, {"Roles:", roles(u)}}
	for _, identity := range u.GetIdentities() {
		rows = append(rows, []string{"Signs in:", "as " + identity.GetSubject() + " at " + identity.GetIssuerUrl()})
	}
	text := columns(rows)
	if len(u.GetTokens()) == 0 {
		return text
	}
	return text + "\n" + table("TOKEN CREATED EXPIRES NOTE", u.GetTokens(), func(t *adminv1.UserToken) []string {
		expires, note := "never", t.GetNote()
		if t.GetExpired() {
			expires = "expired"
		} else if t.GetExpires() != nil {
			expires = localTime(t.GetExpires())
		}
		if t.GetId() == ownToken {
			note = strings.TrimSpace(note + " (the one you are using)")
		}
		return []string{t.GetId(), localTime(t.GetCreated()), expires, note}
	})
}

// Granted says what a grant changed, and whether one over all outweighs it.
func Granted(request *adminv1.SetGrantRequest, response *adminv1.SetGrantResponse) string {
	user, role, scope := request.GetUser(), request.GetRole(), grantScope(request.GetEnvironment(), request.GetCheckpoint())
	var text string
	switch former := response.GetFormerRole(); {
	case role == "none" && former == "none":
		text = fmt.Sprintf("%s had no grant %s.\n", user, scope)
	case role == "none":
		text = fmt.Sprintf("%s is no longer %s %s.\n", user, former, scope)
	case former == "none" || former == role:
		text = fmt.Sprintf("%s is %s %s.\n", user, role, scope)
	default:
		text = fmt.Sprintf("%s is %s %s, instead of %s.\n", user, role, scope, former)
	}
	if effective := response.GetEffectiveRole(); effective != role {
		text += fmt.Sprintf("They are still %s there, by their grant over all or by a rule of their issuer.\n", effective)
	}
	return text
}

// Revoked says how many of a user's tokens were voided.
func Revoked(user string, tokens, joinTokens int32) string {
	text := fmt.Sprintf("Revoked %s of %s", counted(int(tokens), "token"), user)
	if joinTokens > 0 {
		text += fmt.Sprintf(", and %s that they made", counted(int(joinTokens), "join token"))
	}
	return text + ".\n"
}

// AuditEntries is a table of recorded calls.
func AuditEntries(entries []*adminv1.AuditEntry) string {
	return table("TIME ACTOR ENVIRONMENT CALL OUTCOME DETAILS", entries, func(e *adminv1.AuditEntry) []string {
		var details []string
		for _, key := range slices.Sorted(maps.Keys(e.GetDetails())) {
			value := e.GetDetails()[key]
			if strings.ContainsRune(value, ' ') { // or a caller could make one detail look like two
				value = strconv.Quote(value)
			}
			details = append(details, key+"="+value)
		}
		last := cmp.Or(shorten(strings.Join(details, " ")), "-") // a row that ended early would break the columns
		return []string{localTime(e.GetTime()), e.GetActor(), e.GetEnvironment(), e.GetCall(), e.GetOutcome(), last}
	})
}

// Keys shows a key file.
func Keys(keys *adminv1.GetKeysResponse) string {
	rows := [][]string{{"Key file:", keys.GetFile()}}
	for _, id := range keys.GetKeyIds() {
		if id == keys.GetInUse() {
			id += " (in use)"
		}
		rows = append(rows, []string{"Key:", id})
	}
	if keys.GetInUse() == "" {
		return columns(rows) + "\nNone of these opens the database, so this controller could not start again.\n" +
			"Give it the key file of the last rotation, or rotate to a key that every controller has.\n"
	}
	return columns(rows)
}
