package relationdb

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
)

// receiptColumns selects the fields of a receipt for the environment e.
const receiptColumns = `e.uuid, coalesce((
	SELECT t.id FROM terms t WHERE t.environment = e.id AND t.since < e.revision ORDER BY t.since DESC LIMIT 1), ''), e.revision, now()`

// receipt is a model.Mark with the time at which it was given to the other
// side of a relation. If that side later shows a receipt for a commit that
// the database lacks, the database went back in time.
type receipt struct {
	model.Mark
	issued time.Time
}

func (r *receipt) fields() []any { return []any{&r.Environment, &r.Term, &r.Revision, &r.issued} }

// sign returns a receipt as signed text, which cannot be forged. The text leaves out
// the environment's UUID, which the other side must not learn. The signature covers
// the UUID, so a receipt cannot halt another environment.
func sign(db *state.DB, r receipt) model.Receipt {
	if r.Term == "" {
		return ""
	}
	text := fmt.Sprint(r.Term, " ", r.Revision, " ", r.issued.UnixMicro())
	mac := hmac.New(sha256.New, MacaroonKey(db))
	fmt.Fprint(mac, "receipt ", r.Environment, " ", text)
	return model.Receipt(fmt.Sprintf("%s %x", text, mac.Sum(nil)))
}

// HaltIfLost is state.DB.HaltIfBehind for a receipt that the other side of a
// relation has kept. It ignores a receipt that this environment did not issue,
// and one from before the environment was last resumed.
func HaltIfLost(ctx context.Context, db *state.DB, env state.EnvironmentID, kept model.Receipt, witness string) (bool, error) {
	var (
		r      receipt
		issued int64
	)
	if _, err := fmt.Fscan(strings.NewReader(string(kept)), &r.Term, &r.Revision, &issued); err != nil {
		return false, nil //nolint:nilerr // what is no receipt proves nothing
	}
	r.issued = time.UnixMicro(issued)
	uuid, err := pg.One(ctx, db, "checking the receipt", nil, pgx.RowTo[string],
		`SELECT uuid::text FROM environments WHERE id = $1 AND resumed < to_timestamp($2::float8 / 1e6)`, env, min(max(issued, 0), 1<<53))
	r.Environment = uuid
	if err != nil || !hmac.Equal([]byte(sign(db, r)), []byte(kept)) {
		return false, err
	}
	return db.HaltIfBehind(ctx, env, r.Mark, witness)
}
