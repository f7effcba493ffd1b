package config

import (
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
)

func TestAnErrorShowsNoKeyThatWasMadeFromASecret(t *testing.T) {
	for _, argument := range []string{
		`tags = { "x${var.p}" = [] }`,
		`value = transpose({ "x${var.p}" = 1 })`,
		`value = true ? { (upper(var.p)) = 1 } : { b = [] }`,
		`value = true ? { "x${var.p}" = [1] } : { "x${var.p}" = 1 }`,
		`value = try({ for k in split(",", "x${var.p},x${var.p}") : k => 1 })`,
	} {
		err := refusal(mainFile("variable \"p\" { sensitive = true }\nresource \"x_t\" \"a\" {\nname = \"a\"\n"+argument+"\n}"),
			map[string]cty.Value{"p": cty.StringVal("HUNTER2")})
		if err == nil || !strings.Contains(err.Error(), "main.tf:4:") || strings.Contains(err.Error(), "HUNTER2") {
			t.Errorf("%s: %v", argument, err)
		}
	}
}

func TestAnErrorShowsNoSecretThatStandsInItsLine(t *testing.T) {
	for argument, want := range map[string]string{
		`db_password = "HUNTER2"`:                      `db_password = "*******"`,
		`tags = { "token" : "HUNTER2-é", a = var.no }`: `{ "token" : "*********", a = var.no }` + "\n      | " + strings.Repeat(" ", 36) + "^^^^^^",
		`value = [sensitive("HUN\"TER2"), "public"]`:   `[sensitive("*********"), "public"]`,
	} {
		err := refusal(mainFile("resource \"x_t\" \"a\" {\nname = \"a\"\n"+argument+"\n}"), nil)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", argument, err)
		}
	}
}
