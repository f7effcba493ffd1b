package state

// stillOwned returns a query that yields an environment's id only if this process owns
// it, and keeps that so until the transaction ends. It fences the writes of workers that
// have no Ownership, because they outlast the scheduler and its epoch.
func stillOwned(env, process string) string {
	return `SELECT id FROM environments WHERE id = ` + env + `
		AND owner IN (SELECT id FROM controllers WHERE process = ` + process + `) FOR KEY SHARE`
}
