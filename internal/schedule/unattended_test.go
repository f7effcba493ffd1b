package schedule

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"github.com/reeve/reeve/internal/model"
)

// durableObjects returns the id of each object that is not a host's, by address, as the saved rows have it.
func durableObjects(w *world) map[model.Address]string {
	ids := map[model.Address]string{}
	for _, row := range w.snapshot().Resources {
		if row.Current != nil && row.Type != "host_t" && !row.Address.IsData() {
			ids[row.Address] = idOf(*row.Current)
		}
	}
	return ids
}

// TestUnattendedLosesNothing deploys a random configuration and leaves it alone through denials,
// failures, edits, deletions, new data and restarts. Whatever happens, no durable object is
// destroyed, made again or forgotten. Approvals then bring everything back.
func TestUnattendedLosesNothing(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t, agents...)
		files := drawConfiguration(t)
		t.Log(files["main.tf"])
		w.release(w.draft(files, nil))
		w.settle()
		checkConverged(w)
		before, hosts := durableObjects(w), map[string]bool{}
		w.onStart = func(a Assignment) { checkStart(w, a) }

		anyThing := func(t *rapid.T) map[string]cty.Value {
			if len(w.things) == 0 {
				t.Skip("there is nothing")
			}
			return w.things[rapid.SampledFrom(slices.Sorted(maps.Keys(w.things))).Draw(t, "thing")]
		}
		finish := func(t *rapid.T) {
			for _, a := range w.answerable() {
				things, durable := slices.Sorted(maps.Keys(w.things)), a.Task.Type != "host_t"
				w.finish(a, rapid.SampledFrom([]fault{"", "", "", refuses}).Draw(t, "fault"))
				if now := slices.Sorted(maps.Keys(w.things)); durable && !slices.Equal(things, now) {
					t.Fatalf("the %s of %s turned the things %v into %v", a.Task.Kind, a.Task.Address, things, now)
				}
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"finish": finish, "finish again": finish, "finish more": finish,
			"check":       func(*rapid.T) { w.check() },
			"check again": func(*rapid.T) { w.check() },
			"restart":     func(*rapid.T) { w.restart() },
			"wait": func(t *rapid.T) {
				w.wait(rapid.SampledFrom([]time.Duration{7 * time.Second, time.Hour}).Draw(t, "for"))
			},
			"deny":   func(t *rapid.T) { w.denial = rapid.SampledFrom([]string{"off", "off", "gone", "error"}).Draw(t, "how") },
			"vanish": func(t *rapid.T) { delete(w.things, text(anyThing(t)["id"])) },
			"tamper": func(t *rapid.T) {
				anyThing(t)[rapid.SampledFrom([]string{"name", "value"}).Draw(t, "attribute")] = cty.StringVal("odd")
			},
			"new data": func(t *rapid.T) {
				value := rapid.SampledFrom([]string{"", "1", "2"}).Draw(t, "value")
				for _, row := range w.snapshot().Resources {
					if row.Address.IsData() && row.Current != nil {
						w.facts[text(decode(row.Current.State.Value)["name"])] = value
					}
				}
			},
			"request": func(t *rapid.T) {
				w.request(model.Request{Kind: rapid.SampledFrom([]model.RequestKind{model.RequestDeploy, model.RequestRepair, model.RequestRead}).Draw(t, "kind")})
			},
			"": func(t *rapid.T) {
				if now := durableObjects(w); !maps.Equal(before, now) {
					t.Fatalf("the durable objects were %v, and are %v", before, now)
				}
				for _, row := range w.snapshot().Resources {
					if row.Type == "host_t" && row.Current != nil {
						hosts[idOf(*row.Current)] = true
					}
					if row.Status == model.Held && row.Preview == nil {
						t.Fatalf("%s is held with no preview: %s", row.Address, row.Reason)
					}
				}
			},
		})

		w.denial = "off"
		for range 20 {
			w.wait(48 * time.Hour)
			w.check()
			if w.settle(); w.saved.Progress.Counts[model.Deployed] < len(w.rows) {
				w.request(model.Request{Kind: model.RequestDeploy, Approve: true})
				w.settle()
			}
		}
		// A host's thing that was made again during a denial is really the same file.
		tracked := slices.Collect(maps.Values(durableObjects(w)))
		for _, row := range w.snapshot().Resources {
			if row.Type == "host_t" && row.Current != nil {
				tracked = append(tracked, idOf(*row.Current))
			}
		}
		maps.DeleteFunc(w.things, func(id string, thing map[string]cty.Value) bool {
			return !slices.Contains(tracked, id) && (hosts[id] || strings.HasPrefix(text(thing["name"]), "host_t."))
		})
		checkConverged(w)
	})
}
