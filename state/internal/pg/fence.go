package pg

// StillOwned returns a query that yields an environment's id only if this process owns
// it, and keeps that so until the transaction ends. It fences the writes of workers that
// have no Ownership, because they outlast the scheduler and its epoch.
func StillOwned(env, process string) string {
	return `SELECT id FROM environments WHERE id = ` + env + `
		AND owner IN (SELECT id FROM controllers WHERE process = ` + process + `) FOR KEY SHARE`
}

// The keys of advisory locks. Their upper bytes spell "reeve".
const (
	SetupLock int64 = 0x7265657665<<8 + iota
	ContentLock
)

const EnvironmentColumns = `
	e.id, e.uuid, e.name, e.created, e.settings, e.halted, coalesce(e.owner, ''), e.epoch, e.revision,
	e.last_release, e.last_request, e.last_import, e.last_position,
	e.release, e.request, e.status, e.reason, e.counts, e.warnings, e.destroyed`
