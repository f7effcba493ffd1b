package provider

import (
	"math"
	"testing"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

// BenchmarkMemory reads one object of the real null provider 100,000 times, and fails
// if a process grows much beyond its limit before it says that it needs a restart.
//
//	go test ./internal/handler/provider -run '^$' -bench Memory -benchtime 1x
func BenchmarkMemory(b *testing.B) {
	b.Run("recycled", func(b *testing.B) {
		if peak := readOften(b, Config{}, 100_000); peak > defaultMaxGrowth*3/2 {
			b.Errorf("the provider took %d MiB", peak>>20)
		}
	})
	b.Run("unrecycled", func(b *testing.B) {
		readOften(b, Config{MaxCalls: math.MaxInt, MaxGrowth: math.MaxInt64}, 25_000)
	})
}

// readOften returns the most memory that was resident at once.
func readOften(b *testing.B, config Config, reads int) (peak int64) {
	config.Binary = find(b, testenv.Providers(b), "hashicorp/null")
	w := start(b, config)
	state := handlertest.New(b, w, "null_resource").Deploy(`triggers = {a = "1"}`).Did(model.Created).State
	ty, err := w.Schema().Resource("null_resource")
	if err != nil {
		b.Fatal(err)
	}
	call := handler.Call{Type: ty, Log: &handler.Log{}}
	object, err := w.Upgrade(b.Context(), call, *state)
	if err != nil {
		b.Fatal(err)
	}
	processes := 1
	for b.Loop() {
		for i := range reads {
			if found, err := w.Read(b.Context(), call, object); err != nil || !found.Exists() {
				b.Fatalf("read %d: %v", i, err)
			}
			if i%50 == 0 {
				peak = max(peak, w.process.child.resident())
			}
			if w.NeedsRestart() {
				w.Kill()
				w, processes = start(b, config), processes+1
			}
		}
	}
	b.ReportMetric(float64(reads), "reads/op")
	b.ReportMetric(float64(peak>>20), "peak-MiB")
	b.ReportMetric(float64(processes), "processes")
	return peak
}
