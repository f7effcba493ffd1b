package remotestate

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
)

var pgBackend = backend{
	arguments: arguments{
		"conn_str":    {ty: cty.String, variables: []string{"PG_CONN_STR"}, isCredential: always},
		"schema_name": {ty: cty.String, variables: []string{"PG_SCHEMA_NAME"}},
		"table_name":  {ty: cty.String, variables: []string{"PG_TABLE_NAME"}},

		"index_name":           ignored,
		"skip_schema_creation": ignored,
		"skip_table_creation":  ignored,
		"skip_index_creation":  ignored,
	},
	hasWorkspaces: true,
	fetch:         fetchRow,
}

func fetchRow(ctx context.Context, r request) (string, []byte, error) {
	config, err := pgx.ParseConfig(r.text("conn_str"))
	if unreadable, ok := errors.AsType[*fs.PathError](err); ok {
		return "", nil, errors.Annotate(unreadable, `a file that "conn_str" needs`)
	} else if err != nil { // the error would quote the string
		return "", nil, errors.New(`"conn_str", with the agent's PG* variables, is not a valid connection string`)
	}
	if config.TLSConfig != nil {
		// OpenTofu insists on TLS unless it is turned off. This driver would go on without it.
		config.Fallbacks = slices.DeleteFunc(config.Fallbacks, func(f *pgconn.FallbackConfig) bool { return f.TLSConfig == nil })
	}
	// A pooler in front of the server may not keep prepared statements.
	config.DefaultQueryExecMode = pgx.QueryExecModeExec

	table := pgx.Identifier{r.textOr("schema_name", "terraform_remote_state"), r.textOr("table_name", "states")}.Sanitize()
	place := fmt.Sprintf("the workspace %q in the table %s", r.workspace, table)
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return place, nil, err
	}
	defer conn.Close(ctx)
	// The driver holds a whole row in memory, so the server must cut one that is past the limit.
	var data []byte
	err = conn.QueryRow(ctx, "SELECT left(data, $2) FROM "+table+" WHERE name = $1", r.workspace, largestState()+1).Scan(&data)
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return place, nil, err
	}
	content, err := readWithinLimit(bytes.NewReader(data))
	return place, content, err
}
