package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"
)

// batchSize is how many results share a commit of the baseline.
const batchSize = 1000

// copyRows times PostgreSQL alone: the rows that a deploy left go by binary COPY into new
// tables with the same indexes, a batch to each commit. Each is written once, in its last form.
func (s *site) copyRows(ctx context.Context) (time.Duration, error) {
	tables := []string{"resources", "actions", "versions"}
	var batches [][3]bytes.Buffer
	results, err := s.count(ctx, `SELECT count(*) FROM actions`)
	if err != nil {
		return 0, err
	}
	_, err = s.sql.Exec(ctx, fmt.Sprintf(`
		CREATE TEMPORARY TABLE batches AS
			SELECT environment, id, resource, (row_number() OVER (ORDER BY end_position) - 1) / %d AS batch FROM actions;
		CREATE INDEX ON batches (batch);
		ANALYZE batches;
		SET enable_hashjoin = off;
		SET enable_mergejoin = off;
		CREATE TABLE bare_resources (LIKE resources INCLUDING ALL);
		CREATE TABLE bare_actions (LIKE actions INCLUDING ALL);
		CREATE TABLE bare_versions (LIKE versions INCLUDING ALL)`, batchSize))
	if err != nil {
		return 0, errors.Trace(err)
	}
	for batch := 0; batch*batchSize < int(results); batch++ {
		var rows [3]bytes.Buffer
		for i, key := range []string{"r.id = t.resource", "r.id = t.id", "r.resource = t.resource"} {
			_, err := s.sql.PgConn().CopyTo(ctx, &rows[i], fmt.Sprintf(
				`COPY (SELECT r.* FROM batches t JOIN %s r ON r.environment = t.environment AND %s WHERE batch = %d) TO STDOUT (FORMAT binary)`,
				tables[i], key, batch))
			if err != nil {
				return 0, errors.Trace(err)
			}
		}
		batches = append(batches, rows)
	}

	began, written := time.Now(), int64(0)
	for _, rows := range batches {
		err := pgx.BeginFunc(ctx, s.sql, func(pgx.Tx) error {
			for i, table := range tables {
				tag, err := s.sql.PgConn().CopyFrom(ctx, &rows[i], `COPY bare_`+table+` FROM STDIN (FORMAT binary)`)
				if written += tag.RowsAffected(); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return 0, errors.Trace(err)
		}
	}
	if want := results * int64(len(tables)); written != want {
		return 0, errors.Errorf("the baseline wrote %d rows, not %d", written, want)
	}
	return time.Since(began), nil
}

// bareHops times the least that the hops of a chain need: for each, the commit of one
// row, and a message there and back on loopback.
func (s *site) bareHops(ctx context.Context) (time.Duration, error) {
	if _, err := s.sql.Exec(ctx, `CREATE TABLE bare_hops (hop bigint PRIMARY KEY, data bytea)`); err != nil {
		return 0, errors.Trace(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, errors.Trace(err)
	}
	var echo sync.WaitGroup
	defer echo.Wait()
	defer listener.Close()
	echo.Go(func() {
		if conn, err := listener.Accept(); err == nil {
			defer conn.Close()
			_, _ = io.Copy(struct{ io.Writer }{conn}, struct{ io.Reader }{conn}) // the other end sees a failure
		}
	})
	conn, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		return 0, errors.Trace(err)
	}
	defer conn.Close()

	began, message := time.Now(), make([]byte, 1<<10)
	for hop := range s.hops {
		_, commitErr := s.sql.Exec(ctx, `INSERT INTO bare_hops VALUES ($1, $2)`, hop, message)
		if _, err = conn.Write(message); err == nil {
			_, err = io.ReadFull(conn, message)
		}
		if err := cmp.Or(commitErr, err); err != nil {
			return 0, errors.Trace(err)
		}
	}
	return time.Since(began), nil
}
