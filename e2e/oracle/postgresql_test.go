package oracle

import (
	"context"
	"fmt"
	"io"
	"net"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
)

const tenants = `
terraform {
  required_providers { postgresql = { source = "cyrilgdn/postgresql" } }
}
variable "tenants" { type = map(number) }
provider "postgresql" {
  host     = "127.0.0.1"
  port     = %d
  username = %q
  sslmode  = "disable"
}
resource "random_password" "tenant" {
  for_each = var.tenants
  length   = 20
}
resource "postgresql_role" "tenant" {
  for_each         = var.tenants
  name             = "tenant_${each.key}"
  login            = true
  password         = random_password.tenant[each.key].result
  connection_limit = each.value
}
resource "postgresql_database" "tenant" {
  for_each = postgresql_role.tenant
  name     = each.value.name
  owner    = each.value.name
}
`

func TestPostgreSQLProvider(t *testing.T) {
	r := dev(t)
	server, err := pgx.Connect(t.Context(), postgrestest.URL(t))
	check(t, err)
	defer server.Close(context.Background())
	held := func() []string {
		rows, _ := server.Query(t.Context(), `
			SELECT format('%s limit=%s password=%s owns=%s', rolname, rolconnlimit, rolpassword IS NOT NULL, datname)
			FROM pg_authid r LEFT JOIN pg_database ON datdba = r.oid WHERE rolname LIKE 'tenant%' ORDER BY 1`)
		lines, err := pgx.CollectRows(rows, pgx.RowTo[string])
		check(t, err)
		return lines
	}
	r.Write("site/main.tf", fmt.Sprintf(tenants, overTCP(t, server.Config()), server.Config().User))

	r.Run("apply", "site", "--yes", "--var=tenants={a=5,b=6}")
	same(t, "the server", held(), []string{"tenant_a limit=5 password=t owns=tenant_a", "tenant_b limit=6 password=t owns=tenant_b"})
	r.Run("plan", "site", "--refresh", "--detailed-exitcode", "--var=tenants={a=5,b=6}")

	r.Run("apply", "site", "--yes", "--var=tenants={b=7,c=8}")
	want := []string{"tenant_b limit=7 password=t owns=tenant_b", "tenant_c limit=8 password=t owns=tenant_c"}
	same(t, "the server after an edit", held(), want)

	_, err = server.Exec(t.Context(), "ALTER ROLE tenant_b CONNECTION LIMIT 99")
	check(t, err)
	r.Run("repair")
	same(t, "the server after a repair", held(), want)

	o := newTofu(t, r.Path("site"))
	o.Run("init")
	o.FindsNoChange(r.Run("state", "export"), "-var=tenants={b=7,c=8}")

	r.Run("destroy", "--yes")
	same(t, "the server after a destroy", held(), nil)
}

// overTCP offers the tests' server on a loopback port, since the provider cannot dial a socket.
func overTCP(t *testing.T, server *pgx.ConnConfig) (port int) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	network, address := pgconn.NetworkAddress(server.Host, server.Port)
	var relays sync.WaitGroup
	relay := func(to, from net.Conn) {
		defer context.AfterFunc(t.Context(), func() { from.Close() })()
		_, _ = io.Copy(to, from) // either end may hang up at any time
		to.Close()
	}
	relays.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			backend, err := net.Dial(network, address)
			if err != nil {
				t.Error(err)
				client.Close()
				continue
			}
			relays.Go(func() { relay(client, backend) })
			relays.Go(func() { relay(backend, client) })
		}
	})
	t.Cleanup(func() {
		listener.Close()
		relays.Wait()
	})
	return listener.Addr().(*net.TCPAddr).Port
}
