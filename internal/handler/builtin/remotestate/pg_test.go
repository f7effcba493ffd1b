package remotestate_test

import (
	"io"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model/limit/limittest"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
)

func TestPostgreSQL(t *testing.T) {
	database := postgrestest.URL(t)
	conn, err := pgx.Connect(t.Context(), database)
	check(t, err)
	defer conn.Close(t.Context())
	_, err = conn.Exec(t.Context(), `
		CREATE SCHEMA terraform_remote_state; CREATE TABLE terraform_remote_state.states (name text, data text);
		INSERT INTO terraform_remote_state.states VALUES
			('default', '`+stateOf("usual")+`'), ('large', '`+stateOf(strings.Repeat("x", 2000))+`'), ('unset', NULL);
		CREATE SCHEMA "a"".b"; CREATE TABLE "a"".b"."c; --" (name text, data text);
		INSERT INTO "a"".b"."c; --" VALUES ('it''s', '`+stateOf("quoted")+`')`)
	check(t, err)

	read(t, `backend = "pg", config = {conn_str = %q, skip_table_creation = true}`, database).gives("usual").masks("config.conn_str")
	read(t, `backend = "pg", config = {conn_str = "postgres://ann:hunter2@127.0.0.1:port/db"}`).fails("not a valid connection string").Hides("hunter2")

	t.Setenv("PG_CONN_STR", database)
	read(t, `backend = "pg", workspace = "it's", config = {schema_name = "a\".b", table_name = "c; --"}`).gives("quoted")
	for _, workspace := range []string{"unset", "' OR true --"} {
		read(t, `backend = "pg", workspace = %q, defaults = {id = "default"}`, workspace).fails("no stored state was found", workspace)
	}
	limittest.Set(t, "release-size=1KiB")
	read(t, `backend = "pg", workspace = "large"`).fails("the state is too large")
	t.Setenv("PG_SCHEMA_NAME", "other")
	read(t, `backend = "pg"`).fails(`"other"."states"`, "does not exist")
}

func TestPostgreSQLNeedsTLSUnlessThatIsTurnedOff(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	var connections atomic.Int32
	var server sync.WaitGroup
	defer server.Wait()
	defer listener.Close()
	server.Go(func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			connections.Add(1)
			// This answers a request for TLS as a server without it does.
			_, _ = io.ReadFull(conn, make([]byte, 8))
			_, _ = conn.Write([]byte("N"))
			conn.Close()
		}
	})
	t.Setenv("PGSSLMODE", "")
	read(t, `backend = "pg", config = {conn_str = "postgres://ann:hunter2@%s/db"}`, listener.Addr()).fails("server refused TLS").Hides("hunter2")
	if n := connections.Load(); n != 1 {
		t.Fatalf("it connected %d times, so it went on without TLS", n)
	}
}
