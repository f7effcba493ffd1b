package remotestate_test

import (
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/builtin/remotestate"
	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/model/limit/limittest"
)

func TestWhatAReleaseIsRefusedFor(t *testing.T) {
	const s3 = `backend = "s3", config = {bucket = "b", key = "k", `
	schema := remotestate.Schema()
	for block, want := range map[string]string{
		`backend = "gcs", config = unknown`:                      `backend: Reeve cannot read the backend "gcs"; it reads http, local, pg, s3`,
		`backend = "local", config = "path"`:                     `config: must be an object`,
		`backend = "local", defaults = ["a"]`:                    `defaults: must be an object`,
		`backend = "local", config = {paht = unknown}`:           `config: the backend has no argument "paht"`,
		`backend = "local", config = {path = ""}`:                `config: "path" must not be empty`,
		`backend = "local", config = {path = ["a"]}`:             `config: "path" must be a string`,
		`backend = "http", workspace = "blue"`:                   `workspace: the http backend does not support workspaces`,
		`backend = "http", config = {headers = {a = null}}`:      `config: "headers" must not hold null`,
		`backend = "http", config = {retry_max = -1}`:            `config: "retry_max" must be a whole number`,
		`backend = "http", config = {retry_max = 1.5}`:           `config: "retry_max" must be a whole number`,
		`backend = "http", config = {retry_max = "1e999999999"}`: `config: "retry_max" must be a whole number`,
		`backend = "s3", config = {bucket = "b", region = "r"}`:  `config: "key" is required`,
		s3 + `endpoints = "e"}`:                                  `config: "endpoints" must be an object`,
		s3 + `endpoints = {s4 = "e"}}`:                           `config: the backend has no argument "endpoints.s4"`,
		s3 + `assume_role = {}}`:                                 `config: "assume_role.role_arn" is required`,
		s3 + `assume_role_with_web_identity = {role_arn = "r"}}`: `config: Reeve does not support the argument "assume_role_with_web_identity"; set AWS_ROLE_ARN`,
		s3 + `https_proxy = unknown}`:                            `config: Reeve does not support the argument "https_proxy"`,
		s3 + `https_proxy = null, dynamodb_table = "locks"}`:     ``,
		s3 + `assume_role = unknown, use_path_style = "true"}`:   ``,
		`backend = "s3", config = {bucket = unknown, key = "k"}`: ``,
		`backend = "http", workspace = "default"`:                ``,
		`backend = "pg", config = unknown, defaults = unknown`:   ``,
		`backend = unknown, config = {anything = 1}`:             ``,
	} {
		var faults []string
		for _, problem := range schema.Rules.Check(handler.With(handler.EmptyBlock(schema.Block), handlertest.Object(t, block).AsValueMap())) {
			faults = append(faults, problem.Attribute+": "+problem.Detail)
		}
		if got := strings.Join(faults, "\n"); !strings.HasPrefix(got, want) || len(faults) != min(1, len(want)) {
			t.Errorf("%s\n got %q\nwant %q", block, got, want)
		}
	}
}

func TestOutputsOverrideDefaultsAndSensitiveOnesAreMasked(t *testing.T) {
	name := write(t, t.TempDir()+"/state", `{"version": 4, "outputs": {
		"id":  {"value": "stored", "type": "string"},
		"key": {"value": {"a": "hunter2"}, "type": ["map", "string"], "sensitive": true}
	}, "resources": [{"instances": [{"attributes_flat": {}}]}]}`)
	r := read(t, `backend = "local", config = {path = %q}, defaults = {id = "default", zone = "a"}`, name).gives("stored")
	r.masks("outputs.key")
	if zone := r.Attr("outputs").GetAttr("zone").AsString(); zone != "a" {
		t.Fatalf("the default is %q", zone)
	}
}

func TestAStateThatCannotBeReadGivesNoDefaults(t *testing.T) {
	for content, want := range map[string]string{
		``:                      "no stored state was found",
		`{"version": 3}`:        "the state has format 3",
		stateOf("hunter2")[:55]: "cut off",
		`{"encrypted_data": "AAAA", "encryption_version": "v0"}`:                 "the state is encrypted, and Reeve cannot decrypt it",
		`{"version": 4, "outputs": {"n": {"value": "hunter2", "type": "bool"}}}`: `the output "n" has no value of the type`,
	} {
		name := write(t, t.TempDir()+"/state", content)
		read(t, `backend = "local", config = {path = %q}, defaults = {id = "default"}`, name).fails(name, want).Hides("hunter2")
	}
}

func TestLimits(t *testing.T) {
	text := strings.Repeat("x", 700)
	name := write(t, t.TempDir()+"/state", strings.Replace(stateOf(text), `"id"`, `"b": {"value": "`+text+`", "type": "string"}, "id"`, 1))
	const block = `backend = "local", config = {path = %q}`
	read(t, block, name).gives(text)
	limittest.Set(t, "value-size=1KiB")
	read(t, block, name).fails("the outputs", "value-size=1KiB")
	limittest.Set(t, "release-size=1KiB")
	read(t, block, name).fails(name, "the state is too large", "release-size=1KiB")
}
