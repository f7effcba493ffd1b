package pg

// StillOwned returns a query that yields an environment's id only if this process owns the
// environment. Its lock keeps the owner from changing until the transaction ends. Workers that
// outlive a scheduler, and so cannot check its epoch, put this in their writes.
func StillOwned(env, process string) string {
	return `SELECT id FROM environments WHERE id = ` + env + `
		AND owner IN (SELECT id FROM controllers WHERE process = ` + process + `) FOR KEY SHARE`
}

// The keys of advisory locks. Their upper bytes spell "reeve".
const (
	SetupLock int64 = 0x7265657665<<8 + iota
	ContentLock
)

// EnvironmentColumns selects a state.Environment from the table environments, under the name e.
const EnvironmentColumns = `
	e.id, e.uuid, e.name, e.created, e.settings, e.halted, e.halted_by, e.halted_at, coalesce(e.owner, ''), e.epoch, e.revision,
	e.last_release, e.last_request, e.last_import, e.last_position,
	e.release, e.request, e.status, e.reason, e.counts, e.warnings, e.destroyed`

// Approvers selects the users whose approvals of the proposal p count. They approved its present revision, and
// have been neither removed nor, if a grant made them operators, demoted since. A user counts once, however
// many tokens they have.
var Approvers = `ARRAY(
	SELECT reviewer FROM reviews r JOIN users u ON u.name = reviewer
	WHERE (r.environment, r.proposal, r.revision) = (p.environment, p.number, p.revision) AND approves
	AND (NOT by_grant OR ` + GrantedOperator("reviewer") + `) ORDER BY r.created)`

// GrantedOperator returns the condition that a grant makes a user an operator of the proposal p's environment.
func GrantedOperator(user string) string {
	return `EXISTS (SELECT FROM grants g WHERE holder = ` + user + ` AND role IN ('operator', 'admin')
		AND registered IS NULL AND (g.environment IS NULL OR g.environment = p.environment))`
}
