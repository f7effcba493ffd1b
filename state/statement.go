package state

import (
	"cmp"
	"maps"
	"strings"

	"github.com/jackc/pgx/v5"
)

// statement is SQL that is put together from clauses with named arguments.
type statement struct {
	sql  strings.Builder
	args pgx.NamedArgs
	err  error
}

// add appends a clause with its arguments.
func (s *statement) add(sql string, args pgx.NamedArgs) {
	s.sql.WriteString(sql + "\n")
	if s.args == nil {
		s.args = pgx.NamedArgs{}
	}
	maps.Copy(s.args, args)
}

// fail notes that an argument could not be made, if err is not nil. The first such error is kept.
func (s *statement) fail(err error) { s.err = cmp.Or(s.err, err) }

// queue adds the statement to a batch, or returns the error that fail was given.
func (s *statement) queue(batch *pgx.Batch) error {
	if s.err == nil {
		batch.Queue(s.sql.String(), s.args)
	}
	return s.err
}

// encode is column for values that may fail to be made, which fails the statement.
func encode[R, V any](s *statement, rows []R, value func(R) (V, error)) []V {
	values, err := tryColumn(rows, value)
	s.fail(err)
	return values
}
