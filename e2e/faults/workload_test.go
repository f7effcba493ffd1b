//go:build linux

package faults

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/reeve/reeve/e2e/internal/history"
	"github.com/reeve/reeve/internal/testkit/testprovider/record"
)

// The blocks, each of which may need only those before it. The first few are
// create_before_destroy, which would spread to all that they need anyway.
var blockNames = []string{"r0", "r1", "r2", "r3", "r4", "r5", "r6", "r7", "r8", "r9"}

const (
	createFirst = 3
	// anchor is never removed. The instances of "fan" are unknown whenever its id is.
	anchor = "r3"
	// listName is an object that the suite makes itself. The instances of "listed" come from
	// a data source that reads it.
	listName = "list"
)

// fixtures are declared by every release, so nothing may ever destroy them.
var fixtures = []string{"fan-p", "fan-q", "listed-p", "listed-q"}

var objectNames = slices.Concat(blockNames, fixtures, []string{listName})

var agentNames = []string{"default", "edge"}

// design is what a release declares. Each object's value and zone say which release it
// comes from and which objects it refers to, so the ledger alone tells the whole story.
type design struct {
	serial   int
	declares map[string]history.Declaration
	agents   map[string]string
	host     hostDesign
	// flaw is a block whose evaluation fails once the anchor's id is known, or "fan", or damaging, or empty.
	flaw string
}

func firstDesign(dice *rand.Rand) design {
	d := design{serial: 1, declares: map[string]history.Declaration{}, agents: map[string]string{}, host: hostDesign{1, 1, 1, 1}}
	for _, name := range fixtures {
		d.declares[name] = history.Declaration{Version: 1, Generation: 1}
	}
	for _, name := range blockNames {
		d.replace(dice, name)
	}
	return d
}

// mended returns the next design, which only lacks the flaw.
func (d design) mended() design {
	return design{serial: d.serial + 1, declares: maps.Clone(d.declares), agents: maps.Clone(d.agents), host: d.host}
}

// next returns a design with a few changes.
func (d design) next(dice *rand.Rand) design {
	d = d.mended()
	for range 1 + dice.IntN(3) {
		name := pick(dice, blockNames)
		block, declared := d.declares[name]
		switch roll := dice.IntN(10); {
		case !declared || roll < 3:
			d.replace(dice, name)
		case roll < 5 && name != anchor:
			d.remove(name)
		case roll < 6:
			block.Version, block.Uses = d.serial, d.someBefore(dice, name)
			d.declares[name], d.agents[name] = block, pick(dice, agentNames)
		default:
			block.Version = d.serial
			d.declares[name] = block
		}
	}
	*pick(dice, []*int{&d.host.file, &d.host.setting, &d.host.job, &d.host.daemon, new(0)}) = d.serial
	if dice.IntN(6) == 0 {
		d.flaw = pick(dice, append([]string{"fan", "fan", damaging, damaging, damaging}, blockNames[slices.Index(blockNames, anchor)+1:]...))
	}
	return d
}

func (d design) replace(dice *rand.Rand, name string) {
	d.agents[name] = pick(dice, agentNames)
	d.declares[name] = history.Declaration{
		Version: d.serial, Generation: d.serial, Uses: d.someBefore(dice, name), StandsOn: d.someBefore(dice, name),
		CreateFirst: slices.Index(blockNames, name) < createFirst,
	}
}

func (d design) someBefore(dice *rand.Rand, name string) (names []string) {
	earlier := blockNames[:slices.Index(blockNames, name)]
	for _, other := range earlier {
		if _, declared := d.declares[other]; dice.IntN(len(earlier)+1) == 0 && declared {
			names = append(names, other)
		}
	}
	return names
}

func (d design) remove(name string) {
	delete(d.declares, name)
	without := func(names []string) []string {
		return slices.DeleteFunc(slices.Clone(names), func(other string) bool { return other == name })
	}
	for other, block := range d.declares {
		if slices.Contains(block.StandsOn, name) {
			block.Version, block.Generation = d.serial, d.serial
		} else if slices.Contains(block.Uses, name) {
			block.Version = d.serial
		}
		block.Uses, block.StandsOn = without(block.Uses), without(block.StandsOn)
		d.declares[other] = block
	}
}

func (d design) source(ledger record.Folder) string {
	flaw := func(name string) string {
		if name == d.flaw {
			return `${tonumber("x${test_object.` + anchor + `.id}")}`
		}
		return ""
	}
	stamp := func(serial int, needs []string) string {
		text := fmt.Sprint(serial)
		for _, name := range needs {
			text += ",${test_object." + name + ".id}"
		}
		return text
	}
	var source strings.Builder
	fmt.Fprintf(&source, `
terraform {
  required_providers { test = { source = "reeve/test" } }
}
provider "test" { ledger = %q }
data "test_object" "list" { name = %q }
resource "test_object" "listed" {
  for_each = toset(split(",", data.test_object.list.value))
  name     = "listed-${each.key}"
  zone     = "1"
  value    = "1"
}
resource "test_object" "fan" {
  for_each = toset([for key in ["p", "q"] : key if "${test_object.%s.id}%s" != key])
  name     = "fan-${each.key}"
  zone     = "1"
  value    = "1"
  reeve { agent = "edge" }
}
`, ledger, listName, anchor, flaw("fan"))
	for _, name := range blockNames {
		if block, declared := d.declares[name]; declared {
			fmt.Fprintf(&source, `resource "test_object" %[1]q {
  name  = %[1]q
  zone  = "%s"
  value = "%s"
  lifecycle { create_before_destroy = %t }
  reeve { agent = %q }
}
`, name, stamp(block.Generation, block.StandsOn), stamp(block.Version, block.Uses)+flaw(name), block.CreateFirst, d.agents[name])
		}
	}
	return source.String()
}

// objectOf reads back what source has stamped on an object.
func objectOf(stored record.Object) history.Object {
	object := history.Object{ID: stored.ID, Name: stored.Name}
	read := func(stamp string) (serial int, ids []string) {
		parts := strings.Split(stamp, ",")
		_, _ = fmt.Sscan(parts[0], &serial) // 0 is no release's
		return serial, parts[1:]
	}
	object.Version, object.Uses = read(stored.Value)
	object.Generation, object.StandsOn = read(stored.Zone)
	return object
}

// nameAt returns the name of the object at an address.
var nameAt = strings.NewReplacer("data.test_object.", "", "test_object.", "", `["`, "-", `"]`, "").Replace
