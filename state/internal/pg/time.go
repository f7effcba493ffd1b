package pg

import (
	"time"

	"github.com/jackc/pgx/v5/pgtype"
)

// OptionalTime reads a time in UTC, and NULL as the zero time.
type OptionalTime time.Time

// ScanTimestamptz is for pgx.
func (t *OptionalTime) ScanTimestamptz(stored pgtype.Timestamptz) error {
	*t = OptionalTime(stored.Time.UTC())
	return nil
}
