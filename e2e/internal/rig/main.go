package rig

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"testing"

	"github.com/reeve/reeve/internal/system/postgres/postgrestest"
)

// Main runs a package's tests, and stops the database server that they shared. Call it from TestMain.
func Main(m *testing.M) int {
	// These tests spend most of their time waiting. A -parallel flag is parsed later, and wins.
	if err := flag.Set("test.parallel", strconv.Itoa(min(3*runtime.GOMAXPROCS(0), 12))); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return postgrestest.Main(m)
}

var fullSize = flag.Bool("full", false, "run outages for their whole length, and fleets at their whole size")

// Scaled returns the short form of a size or a wait, or under -full the whole one.
func Scaled[T any](short, whole T) T {
	if *fullSize {
		return whole
	}
	return short
}
