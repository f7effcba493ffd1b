package eval_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/reeve/reeve/internal/language/check"
	"github.com/reeve/reeve/internal/language/eval/evaltest"
)

// shapes holds configurations at which cty takes quadratic time if it is left alone. In each, LIST stands for
// a list of as many strings as its size.
var shapes = []struct {
	name  string
	size  int
	main  string
	child string
}{
	{name: "a typed map for each module", size: 700, main: `
		locals { hosts = { for name in LIST : name => { ip = name, port = 80 } } }
		module "host" {
			source   = "./child"
			for_each = local.hosts
			name     = each.key
			hosts    = merge(local.hosts)
		}`, child: `
		variable "name" {}
		variable "hosts" { type = map(object({ ip = string, port = string, zone = optional(string, "a") })) }
		resource "x_t" "a" { name = var.hosts[var.name].ip }`},
	{name: "a typed variable passed on", size: 700, main: `
		variable "hosts" {
			type    = map(object({ ip = string, zone = optional(string, "a") }))
			default = { for name in LIST : name => { ip = name } }
		}
		module "host" {
			source   = "./child"
			for_each = var.hosts
			name     = each.key
			hosts    = var.hosts
		}`, child: `
		variable "name" {}
		variable "hosts" { type = map(object({ ip = string, zone = optional(string, "a") })) }
		resource "x_t" "a" { name = lookup(var.hosts, var.name).ip }`},
	{name: "lookup", size: 1500, main: `
		locals { hosts = { for name in LIST : name => { ip = name } } }
		resource "x_t" "a" {
			for_each = local.hosts
			name     = lookup(local.hosts, each.key, { ip = "" }).ip
		}`},
	{name: "a list variable", size: 6500, main: `
		variable "names" {
			type    = list(string)
			default = LIST
		}
		resource "x_t" "a" { name = length(var.names) }`},
	{name: "distinct and toset", size: 10000, main: `resource "x_t" "a" { name = length(distinct(LIST)) + length(toset(LIST)) }`},
}

// BenchmarkTenfold reports how many times as long a check takes at ten times the size. Linear is 10, and quadratic 100.
func BenchmarkTenfold(b *testing.B) {
	for _, shape := range shapes {
		timeAt := func(b *testing.B, size int) time.Duration {
			names := make([]string, size)
			for i := range names {
				names[i] = fmt.Sprintf(`"host-%d"`, i)
			}
			began := time.Now()
			cfg := evaltest.Load(b, map[string]string{
				"main.tf": strings.ReplaceAll(shape.main, "LIST", "["+strings.Join(names, ",")+"]"), "child/main.tf": shape.child,
			})
			if _, err := check.Release(cfg, evaltest.Inputs(nil)); err != nil {
				b.Fatal(err)
			}
			return time.Since(began)
		}
		b.Run(shape.name, func(b *testing.B) {
			var small, large time.Duration
			for b.Loop() {
				small, large = small+timeAt(b, shape.size), large+timeAt(b, 10*shape.size)
			}
			b.ReportMetric(small.Seconds()/float64(b.N), "s-small")
			b.ReportMetric(large.Seconds()/small.Seconds(), "times-as-long")
		})
	}
}
