package cli_test

import (
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/reeve/reeve/internal/testkit/testopa"
)

func startOPA(ts *testscript.TestScript, s *script, args []string) {
	opa, err := testopa.Prepare(args[0])
	ts.Check(err)
	ts.Defer(func() { ts.Check(opa.Close()) })
	startLogged(ts, s, "opa", opa.Command)
	eventually(ts, opa.Ready)
	ts.Setenv("OPA", opa.URL)
}
