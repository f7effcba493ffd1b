package journal

import (
	"cmp"
	"os"

	bolt "go.etcd.io/bbolt"
)

// compact replaces the file by one that holds only its present records. bbolt leaves an
// erased record in its free pages, where whoever has the key could still read it.
// If this fails, the old file stays in use.
func (s *store) compact() error {
	if !s.holdsErased {
		return nil
	}
	draftPath := s.path + ".new"
	if err := os.RemoveAll(draftPath); err != nil { // a crash may have left one
		return err
	}
	defer os.Remove(draftPath)
	draft, err := bolt.Open(draftPath, 0o600, boltOptions)
	if err != nil {
		return err
	}
	if err = bolt.Compact(draft, s.db, 0); err == nil {
		err = os.Rename(draftPath, s.path)
	}
	if err != nil {
		return cmp.Or(err, draft.Close())
	}
	old := s.db
	s.db, s.holdsErased, s.nameSynced = draft, false, false
	return old.Close()
}
