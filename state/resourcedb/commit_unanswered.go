package resourcedb

import (
	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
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
	sealed := pg.Encode(&s.Statement, kept, func(action model.ActionID) ([]byte, error) {
		return pg.SealJSON(s.db, changes[action], pg.Place("unanswered", s.env, string(action)))
	})
	s.Add(`, awaited AS (
		INSERT INTO unanswered (environment, action, sealed) SELECT env, u.* FROM fence, unnest(@u_kept::uuid[], @u_sealed::bytea[]) u
		ON CONFLICT (environment, action) DO UPDATE SET sealed = excluded.sealed
	), answered AS (
		DELETE FROM unanswered WHERE environment = @env AND action = ANY (@u_answered::uuid[]) AND EXISTS (TABLE fence)
	)`, pgx.NamedArgs{"u_kept": pg.Encode(&s.Statement, kept, pg.ParseID), "u_sealed": sealed, "u_answered": pg.Encode(&s.Statement, answered, pg.ParseID)})
}

func collectUnanswered(db *state.DB, batch *pgx.Batch, env state.EnvironmentID, runs *[]model.Run) {
	pg.Collect(batch, runs, func(row pgx.CollectableRow) (model.Run, error) {
		var action string
		var sealed []byte
		if err := row.Scan(&action, &sealed); err != nil {
			return model.Run{}, err
		}
		return pg.UnsealValue[model.Run](db, sealed, pg.Place("unanswered", env, action))
	}, `SELECT action::text, sealed FROM unanswered WHERE environment = $1 ORDER BY action`, env)
}
