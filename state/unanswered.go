package state

import (
	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model"
)

// unanswered saves the given runs, and deletes those that are nil.
func (s *commitStatement) unanswered(changes map[model.ActionID]*model.Run) {
	if len(changes) == 0 {
		return
	}
	var kept, answered []model.ActionID
	for action, run := range changes {
		if run == nil {
			answered = append(answered, action)
		} else {
			kept = append(kept, action)
		}
	}
	sealed := encode(&s.statement, kept, func(action model.ActionID) ([]byte, error) {
		return sealJSON(s.db, changes[action], place("unanswered", s.env, string(action)))
	})
	s.add(`, awaited AS (
		INSERT INTO unanswered (environment, action, sealed) SELECT env, u.* FROM fence, unnest(@u_kept::uuid[], @u_sealed::bytea[]) u
		ON CONFLICT (environment, action) DO UPDATE SET sealed = excluded.sealed
	), answered AS (
		DELETE FROM unanswered WHERE environment = @env AND action = ANY (@u_answered::uuid[]) AND EXISTS (TABLE fence)
	)`, pgx.NamedArgs{"u_kept": encode(&s.statement, kept, parseID), "u_sealed": sealed, "u_answered": encode(&s.statement, answered, parseID)})
}

func (db *DB) collectUnanswered(batch *pgx.Batch, env EnvironmentID, runs *[]model.Run) {
	collect(batch, runs, func(row pgx.CollectableRow) (model.Run, error) {
		var action string
		var sealed []byte
		if err := row.Scan(&action, &sealed); err != nil {
			return model.Run{}, err
		}
		return unsealValue[model.Run](db, sealed, place("unanswered", env, action))
	}, `SELECT action::text, sealed FROM unanswered WHERE environment = $1 ORDER BY action`, env)
}
