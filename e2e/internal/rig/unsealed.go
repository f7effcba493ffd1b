package rig

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	bolt "go.etcd.io/bbolt"
	"go.uber.org/zap"

	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/checkpointdb"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

// wholeList is longer than any list that a test makes.
const wholeList = 10_000

// UnsealedDatabase returns what the holder of the master key reads in a database: each environment's rows,
// releases, actions and history, and every checkpoint. It is JSON, in which bytes are base64.
func (r *Rig) UnsealedDatabase(url string) string {
	r.t.Helper()
	ctx := r.t.Context()
	db, err := state.Open(ctx, state.Config{URL: url, KeyFile: r.Path("data/master.key"), Logger: zap.NewNop()})
	r.check(err)
	defer db.Close()
	var text strings.Builder
	environments, err := db.Environments(ctx)
	r.check(err)
	for _, env := range environments {
		r.check(addJSON(&text, result(resourcedb.Snapshot(ctx, db, env.ID))))
		r.check(addJSON(&text, result(resourcedb.Actions(ctx, db, env.ID, resourcedb.ActionQuery{WithLogs: true, Limit: wholeList}))))
		r.check(addJSON(&text, result(resourcedb.History(ctx, db, env.ID, resourcedb.HistoryQuery{Limit: wholeList}))))
		for number := 1; number <= env.LastRelease; number++ {
			r.check(addJSON(&text, result(releasedb.GetRelease(ctx, db, env.ID, number))))
		}
	}
	checkpoints, err := checkpointdb.List(ctx, db, checkpointdb.Query{Limit: wholeList})
	r.check(err)
	for _, saved := range checkpoints {
		opened, err := checkpointdb.Open(ctx, db, saved, func(string) bool { return true })
		r.check(err)
		for _, content := range opened.Contents {
			text.Write(content)
		}
	}
	return text.String()
}

// read is a call's results, so that one expression can pass them on.
type read[T any] struct {
	value T
	err   error
}

func result[T any](value T, err error) read[T] { return read[T]{value, err} }

func addJSON[T any](to *strings.Builder, r read[T]) error {
	if r.err != nil {
		return r.err
	}
	return json.NewEncoder(to).Encode(r.value)
}

// UnsealedJournal returns the records in the journal of the agent that has a data folder. It reads a copy,
// so the agent may be running, provided that it writes nothing meanwhile.
func (r *Rig) UnsealedJournal(folder string) string {
	r.t.Helper()
	keys, err := seal.LoadKeyFile(r.Path(folder + "/agent.key"))
	r.check(err)
	copied := filepath.Join(r.t.TempDir(), "journal.db")
	r.check(os.WriteFile(copied, []byte(r.Read(folder+"/journal.db")), 0o600))
	db, err := bolt.Open(copied, 0o600, &bolt.Options{ReadOnly: true})
	r.check(err)
	defer db.Close()
	var text strings.Builder
	r.check(db.View(func(tx *bolt.Tx) error {
		return tx.Bucket([]byte("actions")).ForEach(func(id, sealed []byte) error {
			record, err := keys[0].Open(sealed, seal.Place{"journal", "actions", string(id)})
			text.Write(record)
			return err
		})
	}))
	return text.String()
}
