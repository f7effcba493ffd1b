package resourcedb

import (
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state/internal/pg"
)

// checks saves when resources were last checked. The removal of a resource deletes its time.
func (s *commitStatement) checks(c *model.Commit) {
	rows := pg.LastOfEach(c.Checked, func(checked *model.Checked) model.ResourceID { return checked.Resource })
	if len(rows) == 0 {
		return
	}
	s.Add(`, checked AS (
		INSERT INTO checks (environment, resource, checked)
		SELECT env, unnest(@c_resource::uuid[]), unnest(@c_checked::timestamptz[]) FROM fence
		ON CONFLICT (environment, resource) DO UPDATE SET checked = excluded.checked
	)`, pgx.NamedArgs{
		"c_resource": pg.Encode(&s.Statement, rows, func(c *model.Checked) ([16]byte, error) { return pg.ParseID(c.Resource) }),
		"c_checked":  pg.Column(rows, func(c *model.Checked) time.Time { return pg.Clamp(c.At) }),
	})
}

func scanChecked(row pgx.CollectableRow) (c model.Checked, err error) {
	err = row.Scan((*string)(&c.Resource), &c.At)
	c.At = c.At.UTC()
	return c, err
}
