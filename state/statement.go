package state

import (
	"context"
	"maps"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// statement is SQL that is put together from clauses, with named arguments that may be large arrays.
type statement struct {
	sql    strings.Builder
	args   pgx.NamedArgs
	arrays map[string]*array // from spareArrays
}

// spareArrays keeps them by name, so each has about the size that it needs.
var spareArrays = sync.Pool{New: func() any { return map[string]*array{} }}

func newStatement() statement {
	return statement{args: pgx.NamedArgs{}, arrays: spareArrays.Get().(map[string]*array)}
}

// release may follow the last use of the statement.
func (s *statement) release() {
	const largestKept = 2 << 20
	maps.DeleteFunc(s.arrays, func(_ string, a *array) bool { return cap(a.data) > largestKept })
	spareArrays.Put(s.arrays)
}

func (s *statement) add(sql string, args pgx.NamedArgs) {
	s.sql.WriteString(sql)
	s.sql.WriteByte('\n')
	maps.Copy(s.args, args)
}

// array returns a new argument, which must be given at least one element.
func (s *statement) array(name string, element uint32) *array {
	a := s.arrays[name]
	if a == nil {
		a = &array{}
		s.arrays[name] = a
	}
	a.reset(element)
	s.args[name] = a
	return a
}

// run returns the statement's rows as text. The statements before it take no arguments,
// and share its round trip and its transaction.
func (s *statement) run(ctx context.Context, conn *pgx.Conn, before ...string) (rows [][][]byte, _ error) {
	var batch pgconn.Batch
	for _, sql := range before {
		prepared, err := conn.Prepare(ctx, sql, sql)
		if err != nil {
			return nil, err
		}
		batch.ExecStatement(prepared, nil, nil, nil)
	}
	sql, args, err := s.args.RewriteQuery(ctx, conn, s.sql.String(), nil)
	if err != nil {
		return nil, err
	}
	prepared, err := conn.Prepare(ctx, sql, sql)
	if err != nil {
		return nil, err
	}
	arrays := map[int]*array{}
	for i, arg := range args {
		if a, ok := arg.(*array); ok {
			arrays[i], args[i] = a, nil
		}
	}
	var encoded pgx.ExtendedQueryBuilder
	if err := encoded.Build(conn.TypeMap(), prepared, args); err != nil {
		return nil, err
	}
	for i, a := range arrays {
		if a.err != nil {
			return nil, a.err
		}
		encoded.ParamValues[i], encoded.ParamFormats[i] = a.data, pgx.BinaryFormatCode
	}
	batch.ExecStatement(prepared, encoded.ParamValues, encoded.ParamFormats, nil)
	results, err := conn.PgConn().ExecBatch(ctx, &batch).ReadAll()
	if err != nil {
		return nil, err
	}
	return results[len(before)].Rows, nil
}
