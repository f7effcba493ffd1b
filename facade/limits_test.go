package facade_test

import "github.com/reeve/reeve/internal/model/limit"

// These tests send hundreds of bad tokens from one address, and have no time to be slowed.
func init() {
	if err := limit.Set("failed-sign-ins=1000000"); err != nil {
		panic(err)
	}
}
