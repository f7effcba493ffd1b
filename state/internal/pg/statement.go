package pg

import (
	"cmp"
	"maps"
	"strings"

	"github.com/jackc/pgx/v5"
)

// Statement is SQL that is put together from clauses with named arguments.
type Statement struct {
	sql  strings.Builder
	args pgx.NamedArgs
	err  error
}

// Add appends a clause with its arguments.
func (s *Statement) Add(sql string, args pgx.NamedArgs) {
	s.sql.WriteString(sql + "\n")
	if s.args == nil {
		s.args = pgx.NamedArgs{}
	}
	maps.Copy(s.args, args)
}

// Fail notes that an argument could not be made, if err is not nil. The first such error is kept.
func (s *Statement) Fail(err error) { s.err = cmp.Or(s.err, err) }

// Queue adds the statement to a batch as Need does, or returns the error that Fail was given.
func (s *Statement) Queue(batch *pgx.Batch, absent error) error {
	if s.err == nil {
		Need(batch, absent, s.sql.String(), s.args)
	}
	return s.err
}

// Encode is TryColumn that passes its error to s.Fail.
func Encode[R, V any](s *Statement, rows []R, value func(R) (V, error)) []V {
	values, err := TryColumn(rows, value)
	s.Fail(err)
	return values
}

// LastOfEach keeps the last row with each key, since a statement can write a row only once.
func LastOfEach[R any, K comparable](all []R, key func(*R) K) []*R {
	rows := make([]*R, 0, len(all))
	at := make(map[K]int, len(all))
	for i := range all {
		row := &all[i]
		if earlier, ok := at[key(row)]; ok {
			rows[earlier] = row
			continue
		}
		at[key(row)] = len(rows)
		rows = append(rows, row)
	}
	return rows
}

// Column returns one value of each row, for unnest.
func Column[R, V any](rows []R, value func(R) V) []V {
	values := make([]V, len(rows))
	for i, row := range rows {
		values[i] = value(row)
	}
	return values
}

// TryColumn is Column for values that may fail to be made.
func TryColumn[R, V any](rows []R, value func(R) (V, error)) (values []V, err error) {
	values = make([]V, len(rows))
	for i, row := range rows {
		if values[i], err = value(row); err != nil {
			return nil, err
		}
	}
	return values, nil
}
