package check

import (
	"strings"
	"testing"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval/evaltest"
)

func TestFaultsAreRefusedWithTheirPlace(t *testing.T) {
	const a = "resource \"x_t\" \"a\" {\nname = \"a\"\n"
	for source, want := range map[string]string{
		"resource \"x_t\" \"a\" {\nname = \n}":                     "main.tf:2:8: Invalid expression",
		a + "namez = 1\n}":                                         `main.tf:3:1: Unsupported argument: An argument named "namez"`,
		a + "count = 0\nnamez = 1\n}":                              "main.tf:4:1: Unsupported argument",
		a + "id = 1\n}":                                            "main.tf:3:6: Unsupported argument",
		a + "tags = 1\n}":                                          "main.tf:3:8: Incorrect attribute value type",
		a + "value = var.nope\n}":                                  "main.tf:3:9: Reference to undeclared input variable",
		a + "value = x_t.b.id\n}":                                  `declares no x_t.b. Did you mean "x_t.a"?`,
		a + "value = uper(1)\n}":                                   `main.tf:3:9: Call to unknown function: There is no function named "uper". Did you mean "upper"?`,
		a + "value = each.key\n}":                                  "main.tf:3:9: Invalid reference to each.key",
		a + "value = word\n}":                                      "main.tf:3:9: Invalid reference",
		a + "value = x_t.a.id\n}":                                  "main.tf:3:9: Cycle: Each of these needs the next: x_t.a -> x_t.a",
		a + "value = local.l\n}\nlocals { l = x_t.a.id }":          "Cycle: Each of these needs the next: x_t.a -> local.l -> x_t.a",
		a + "}\noutput \"o\" { value = x_t.a.nope }":               "main.tf:4:27: Unsupported attribute",
		a + "}\noutput \"o\" { value = x_t.a.key }":                "main.tf:4:1: Output refers to sensitive values",
		a + "count = 1\n}\noutput \"o\" { value = x_t.a.id }":      "main.tf:5:22: Missing resource instance key",
		a + "}\n" + a + "}":                                        "main.tf:4:1: Duplicate declaration: x_t.a is already declared at main.tf:1",
		a + "count = -1\n}":                                        "main.tf:3:9: Invalid count",
		a + "for_each = [\"a\"]\n}":                                "main.tf:3:12: Invalid for_each: It must be a map or a set of strings, not a tuple",
		a + "for_each = sensitive({})\n}":                          "main.tf:3:12: Invalid for_each: It must not be sensitive",
		a + "reeve { agent = \"a b\" }\n}":                         "main.tf:3:17: Invalid agent",
		a + "reeve { drift = \"fix\" }\n}":                         `main.tf:3:17: Invalid drift: It must be "repair" or "report"`,
		a + "provider = x.west\n}":                                 "main.tf:1:1: Missing provider configuration",
		a + "provisioner \"remote-exec\" {}\n}":                    "main.tf:3:1: Invalid provisioner: It needs exactly one of inline, script, scripts",
		a + "provisioner \"local-exec\" { command = null }\n}":     "main.tf:3:38: Missing required argument: The argument \"command\" must not be null",
		a + "value = provider::x::f()\n}":                          "main.tf:3:9: Unknown function provider",
		a + "}\nmoved {\nfrom = x_t.a\nto = x_t.b\n}":              "main.tf:4:1: Moved object still exists",
		"moved {\nfrom = data.x_t.a\nto = x_t.a\n}":                "main.tf:1:1: Reeve does not support a move from data.x_t to x_t",
		"moved {\nfrom = x_t.a\nto = module.a\n}":                  "main.tf:1:1: Reeve does not support a move from x_t to module",
		"moved {\nfrom = x_t.a\nto = host_file.a\n}":               "main.tf:1:1: Reeve does not support a move from x_t to host_file",
		a + "count = 1\n}\nimport {\nto = x_t.a[1]\nid = \"i\"\n}": "main.tf:6:6: Invalid import target",
		"resource \"x_u\" \"a\" {}":                                `main.tf:1:1: Invalid resource type: hashicorp/x has no type "x_u". Did you mean "x_t"?`,
		"resource \"x_t\" \"a\" {}":                                `Missing required argument: The argument "name" is required`,
		"ephemeral \"x_u\" \"a\" {}":                               `main.tf:1:1: Invalid resource type: hashicorp/x has no type "x_u"`,
		"variable \"v\" {}":                                        "main.tf:1:1: No value for required variable: Give it with --var v=VALUE",
		"locals { unused = 1 + \"a\" }":                            "main.tf:1:23: Invalid operand",
		"module \"m\" { source = \"./\" }":                         "main.tf:1:23: Too many modules",
		"locals { l = " + strings.Repeat("(", 100_000):             "nested too deeply",
		"#\x00\n\x00":                                              "main.tf:2:1: Invalid character",
		"\xff\xfe\x00\x00#\x00\x00\x00":                            "main.tf:1:1: Invalid character",
		"resource \"host_file\" \"a\" {\npath = \"/a\"\nmode = \"0999\"\ncontent = \"\"\n}":                                                 "main.tf:3:8: Invalid host_file mode",
		"resource \"host_file\" \"a\" {\ncount = 2\npath = \"/a\"\ncontent = \"\"\n}":                                                       "host_file.a[0] and host_file.a[1] both manage path /a on agent default",
		"resource \"host_file\" \"a\" {\npath = \"/a\"\ncontent = \"\"\n}\nresource \"host_line\" \"b\" {\npath = \"//a\"\nline = \"x\"\n}": "host_file.a manages all of path /a on agent default, and would undo what host_line.b does",
		"resource \"host_line\" \"a\" {\ncount = 2\npath = \"/a\"\nmatch = \"^k\"\nline = \"k${count.index}\"\n}":                           `both manage match "^k" in path /a`,
		"variable \"v\" {\ndefault = 1\nvalidation {\ncondition = var.v > 1\nerror_message = \"Too small.\"\n}\n}":                          "main.tf:4:13: Invalid value for variable v: Too small.",
	} {
		t.Run(want, func(t *testing.T) {
			if err := refusal(evaltest.MainFile(source), nil); !errors.Is(err, errors.NotValid) || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestARefusalShowsEachFaultOnceWithItsSource(t *testing.T) {
	err := refusal(evaltest.MainFile("resource \"x_t\" \"a\" {\n\tcount = 500\n\tname  = \"é\" + count.index\n}\n"), nil)
	const want = "main.tf:3:10: Invalid operand: Unsuitable value for left operand: a number is required.\n" +
		"    3 |  name  = \"é\" + count.index\n" +
		"      |          ^^^"
	if err == nil || err.Error() != want {
		t.Errorf("got:\n%v", err)
	}
}

func TestErrorsShowNoSecret(t *testing.T) {
	for _, expr := range []string{
		`tonumber(var.s)`,
		`[for s in [var.s] : parseint(s, 10)]`,
		`[for s in sensitive([nonsensitive(var.s)]) : parseint(upper(s), 10)]`,
		`{ for s in [var.s, var.s] : s => 1 }`,
		`x_t.a[var.s].id`,
		`regex("^$", var.s)`,
	} {
		t.Run(expr, func(t *testing.T) {
			err := refusal(evaltest.MainFile(`variable "s" { sensitive = true }
				resource "x_t" "a" {
					for_each = toset(["k"])
					name     = "a"
				}
				locals { l = `+expr+` }`), map[string]cty.Value{"s": cty.StringVal("hunter2")})
			if err == nil || strings.Contains(strings.ToLower(err.Error()), "hunter2") {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestWhatHasNoInstanceIsNotJudgedByItsValues(t *testing.T) {
	err := refusal(map[string]string{
		"main.tf": `
			locals { on = false }
			module "m" {
				source   = "./child"
				count    = local.on ? 1 : 0
				settings = null
			}
			resource "x_t" "alarm" {
				count = local.on ? 1 : 0
				name  = "alarm"
				lifecycle {
					precondition {
						condition     = local.on
						error_message = "It is off."
					}
				}
			}`,
		"child/main.tf": `variable "settings" { type = object({ name = string }) }
			resource "x_t" "a" { name = var.settings.name }`,
	}, nil)
	if err != nil {
		t.Error(err)
	}
}

func refusal(files map[string]string, variables map[string]cty.Value) error {
	cfg, err := config.NewLoader().Load(bundle.FromFiles(".", files))
	if err == nil {
		_, err = Release(cfg, evaltest.Inputs(variables))
	}
	return err
}

func TestAnErrorShowsNoKeyThatWasMadeFromASecret(t *testing.T) {
	for _, argument := range []string{
		`tags = { "x${var.p}" = [] }`,
		`value = transpose({ "x${var.p}" = 1 })`,
		`value = true ? { (upper(var.p)) = 1 } : { b = [] }`,
		`value = true ? { "x${var.p}" = [1] } : { "x${var.p}" = 1 }`,
		`value = try({ for k in split(",", "x${var.p},x${var.p}") : k => 1 })`,
	} {
		err := refusal(evaltest.MainFile("variable \"p\" { sensitive = true }\nresource \"x_t\" \"a\" {\nname = \"a\"\n"+argument+"\n}"),
			map[string]cty.Value{"p": cty.StringVal("HUNTER2")})
		if err == nil || !strings.Contains(err.Error(), "main.tf:4:") || strings.Contains(err.Error(), "HUNTER2") {
			t.Errorf("%s: %v", argument, err)
		}
	}
}

func TestAnErrorShowsNoSecretThatStandsInItsLine(t *testing.T) {
	for argument, want := range map[string]string{
		`conn_str = "password=HUNTER2"`:                `conn_str = "****************"`,
		`address = "http://a:HUNTER2@b"`:               `address = "******************"`,
		`db_password = "HUNTER2"`:                      `db_password = "*******"`,
		`tags = { "token" : "HUNTER2-é", a = var.no }`: `{ "token" : "*********", a = var.no }` + "\n      | " + strings.Repeat(" ", 36) + "^^^^^^",
		`value = [sensitive("HUN\"TER2"), "public"]`:   `[sensitive("*********"), "public"]`,
	} {
		err := refusal(evaltest.MainFile("resource \"x_t\" \"a\" {\nname = \"a\"\n"+argument+"\n}"), nil)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", argument, err)
		}
	}
}
