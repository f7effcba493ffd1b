package state

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/juju/errors"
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
	preparedBefore, err := tryColumn(before, func(sql string) (*pgconn.StatementDescription, error) { return conn.Prepare(ctx, sql, sql) })
	if err != nil {
		return nil, err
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
	size := room(1 << 10)
	for i, a := range arrays {
		if a.err != nil {
			return nil, a.err
		}
		encoded.ParamValues[i], encoded.ParamFormats[i] = a.data, pgx.BinaryFormatCode
		size += room(len(a.data))
	}

	pipeline := conn.PgConn().StartPipeline(ctx)
	conn.PgConn().Frontend().Send(size)
	for _, p := range preparedBefore {
		pipeline.SendQueryStatement(p, nil, nil, nil)
	}
	pipeline.SendQueryStatement(prepared, encoded.ParamValues, encoded.ParamFormats, nil)
	err = pipeline.Sync()
	for i := 0; i <= len(before) && err == nil; i++ {
		rows, err = nextRows(pipeline)
	}
	// Only the close shows whether the transaction was committed.
	return rows, cmp.Or(err, pipeline.Close())
}

func nextRows(pipeline *pgconn.Pipeline) ([][][]byte, error) {
	next, err := pipeline.GetResults()
	reader, ok := next.(*pgconn.ResultReader)
	if err != nil || !ok {
		return nil, cmp.Or(err, errors.New("a statement had no answer"))
	}
	result := reader.Read()
	return result.Rows, result.Err
}

// room is a message of no bytes that makes room for so many in the driver's buffer. That
// would otherwise be copied for each argument.
type room int

func (room) Frontend()                          {}
func (room) Decode([]byte) error                { return errors.NotSupported }
func (r room) Encode(to []byte) ([]byte, error) { return slices.Grow(to, int(r)), nil }
