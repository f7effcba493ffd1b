package e2e

import (
	"context"
	"fmt"
	"net"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/reeve/reeve/e2e/internal/proxy"
	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

// testDatabase follows the example's README, and judges by the offered server.
func testDatabase(t *testing.T, first *rig.Rig, dir string) {
	server, err := pgx.Connect(t.Context(), postgrestest.URL(t))
	check(t, err)
	defer server.Close(context.Background())
	demandPasswords(t, server, "shop.db", "billing.db")
	roles := func() string {
		var all string
		check(t, server.QueryRow(t.Context(), `
			SELECT coalesce(string_agg(rolname || '=' || rolconnlimit, ' ' ORDER BY rolname), '') FROM pg_roles WHERE rolname LIKE '%.db'`).Scan(&all))
		return all
	}
	whoIs := func(url string) (user string) {
		conn, err := pgx.Connect(t.Context(), url+"?sslmode=disable")
		if err != nil {
			return err.Error()
		}
		defer conn.Close(t.Context())
		check(t, conn.QueryRow(t.Context(), `SELECT current_user`).Scan(&user))
		return user
	}

	// The provider cannot dial a socket.
	relay, err := proxy.New(pgconn.NetworkAddress(server.Config().Host, server.Config().Port))
	check(t, err)
	defer relay.Close()
	_, port, err := net.SplitHostPort(relay.Address())
	check(t, err)

	second := rig.New(t)
	databases := []string{postgrestest.URL(t), postgrestest.URL(t)}
	offering := first.Dev("--database", databases[0], "--provider-dir", testenv.Providers(t))
	second.Dev("--database", databases[1])
	first.Run("env", "create", "platform")
	first.Run("env", "create", "shop")
	second.Run("env", "create", "billing")
	platform := []string{
		"apply", dir + "/platform", "-e", "platform", "--yes",
		"--var", "port=" + port, "--var", "admin=" + server.Config().User,
	}
	first.Run(platform...)

	first.Run("offer", "grant", "platform.db", "--to", "shop")
	first.Run("apply", dir+"/app", "-e", "shop", "--yes", "--var", "file="+first.Path("url"))
	second.Run("relation", "accept", first.Run("offer", "token", "platform.db", "--as", "billing"), "-e", "billing")
	second.Run("apply", dir+"/app", "-e", "billing", "--yes", "--var", "file="+second.Path("url"), "--var", "connections=7")
	shop, billing := first.Read("url"), second.Read("url")
	same(t, "the roles", roles(), "billing.db=7 shop.db=20")
	same(t, "who logs in", []string{whoIs(shop), whoIs(billing)}, []string{"shop.db", "billing.db"})

	offering.Kill()
	offering.Restart()
	first.Run(append(platform, "--var", `rotations={"billing.db"=1}`)...)
	second.Eventually("the new password has arrived", func() bool { return second.Read("url") != billing })
	same(t, "who logs in after a rotation", []string{whoIs(shop), whoIs(second.Read("url"))}, []string{"shop.db", "billing.db"})
	if got := whoIs(billing); !strings.Contains(got, "password authentication failed") {
		t.Errorf("logging in with the old password: %s", got)
	}

	shown := first.Run("action", "list", "-e", "platform", "--json") + second.Run("action", "list", "-e", "billing", "--json") +
		second.Run("resource", "show", "host_file.url", "-e", "billing") + first.Transcript() + second.Transcript()
	for _, database := range databases {
		shown += allRows(t, database)
	}
	for _, text := range []string{shop, billing, second.Read("url")} {
		parsed, err := url.Parse(text)
		check(t, err)
		password, _ := parsed.User.Password()
		wantHidden(t, "output and databases", shown, password)
	}

	second.Run("env", "destroy", "billing", "--yes")
	first.Eventually("billing's role is dropped", func() bool { return roles() == "shop.db=20" })
	first.Run("env", "destroy", "platform", "--yes")
	same(t, "the roles after the platform's end", roles(), "")
	first.Eventually("shop is told", func() bool { return strings.Contains(first.Run("status", "-e", "shop"), "terminated") })
	same(t, "what shop keeps", first.Read("url"), shop)
}

// allRows returns the content of a database, with bytes as text where they are printable.
func allRows(t *testing.T, database string) (all string) {
	conn, err := pgx.Connect(t.Context(), database)
	check(t, err)
	defer conn.Close(t.Context())
	_, err = conn.Exec(t.Context(), `SET bytea_output = 'escape'`)
	check(t, err)
	check(t, conn.QueryRow(t.Context(), `
		SELECT string_agg(query_to_xml(format('SELECT t::text FROM %I t', tablename), true, false, '')::text, '')
		FROM pg_tables WHERE schemaname = current_schema()`).Scan(&all))
	return all
}

// demandPasswords makes the tests' server, which trusts its socket, ask some roles for their passwords.
func demandPasswords(t *testing.T, server *pgx.Conn, roles ...string) {
	var file string
	check(t, server.QueryRow(t.Context(), `SHOW hba_file`).Scan(&file))
	rules, err := os.ReadFile(file)
	check(t, err)
	check(t, os.WriteFile(file, fmt.Appendf(nil, "local all %s scram-sha-256\n%s", strings.Join(roles, ","), rules), 0o600))
	_, err = server.Exec(t.Context(), `SELECT pg_reload_conf()`)
	check(t, err)
}
