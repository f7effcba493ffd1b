package postgres

import (
	"os"
	"testing"

	"github.com/reeve/reeve/actors/catacomb"
)

// Root can choose between accounts. Anyone else has only the one to start twice with.
func TestDataMovesBetweenAccounts(t *testing.T) {
	t.Parallel()
	config := configFor(t, "db")
	withoutNamespaces := func(f *folder, installed installation) (account, error) {
		if os.Geteuid() != 0 {
			return chooseAccount(f, installed)
		}
		return chooseForRoot(f, installed, asOtherUser)
	}
	for i, choose := range []func(*folder, installation) (account, error){withoutNamespaces, chooseAccount, withoutNamespaces} {
		s, err := start(t.Context(), config, choose)
		check(t, err)
		if i == 0 {
			store(t, config)
		}
		wantStored(t, config)
		check(t, catacomb.Stop(s))
	}
}
