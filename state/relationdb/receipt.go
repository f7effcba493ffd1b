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

// receiptColumns are what the receipt of the environment e is made of.
const receiptColumns = `e.uuid, coalesce((
	SELECT t.id FROM terms t WHERE t.environment = e.id AND t.since < e.revision ORDER BY t.since DESC LIMIT 1), ''), e.revision, now()`

// receipt is a mark, and when it was handed out.
type receipt struct {
	model.Mark
	issued time.Time
}

func (r *receipt) fields() []any { return []any{&r.Environment, &r.Term, &r.Revision, &r.issued} }

// sign leaves out the environment's UUID, which the other side of a relation may not learn.
// The signature covers it, so a receipt can halt no other environment, and cannot be made up.
func sign(db *state.DB, r receipt) model.Receipt {
	if r.Term == "" {
		return ""
	}
	text := fmt.Sprint(r.Term, " ", r.Revision, " ", r.issued.UnixMicro())
	mac := hmac.New(sha256.New, MacaroonKey(db))
	fmt.Fprint(mac, "receipt ", r.Environment, " ", text)
	return model.Receipt(fmt.Sprintf("%s %x", text, mac.Sum(nil)))
}

// HaltIfLost is HaltIfBehind for a receipt that the other side of a relation has kept. One that
// this environment did not issue proves nothing, nor does one from before it was last resumed.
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
	if r.Environment = uuid; err != nil || !hmac.Equal([]byte(sign(db, r)), []byte(kept)) {
		return false, err
	}
	return db.HaltIfBehind(ctx, env, r.Mark, witness)
}
