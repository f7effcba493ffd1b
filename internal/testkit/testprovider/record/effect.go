package record

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"

	"github.com/juju/errors"
)

const (
	effectsFile = "effects.jsonl"
	proofsDir   = "proofs"
)

// FailedCreate is an effect, and no call: the create of its object is about to answer with an error.
const FailedCreate Op = "failed-create"

// Moment is a place in the order of a ledger's effects.
type Moment int64

// Effect is a create, an update or a delete that really took place, or a FailedCreate.
type Effect struct {
	Op     Op
	Object Object // as it became, or as the client knew it before a delete
	PID    int
	At     Moment `json:"-"`
}

// entry announces an effect. The effect itself is one rename, of Proof to the object or,
// for a delete, of the object to Proof. So wherever a provider is killed, whether Proof
// exists tells whether the effect took place.
type entry struct {
	Effect
	Proof string
}

// Apply brings about an effect. A delete of what is gone does nothing, and an update of it fails.
func (f Folder) Apply(op Op, object Object) error {
	if err := os.MkdirAll(f.path(proofsDir), 0o700); err != nil {
		return err
	}
	e := entry{Effect{Op: op, Object: object, PID: os.Getpid()}, filepath.Join(proofsDir, rand.Text())}
	target, proof := f.path("object-"+object.ID), f.path(e.Proof)
	switch op {
	case FailedCreate:
		return f.appendTo(effectsFile, e)
	case Delete:
		if err := f.appendTo(effectsFile, e); err != nil {
			return err
		}
		return unlessMissing(os.Rename(target, proof))
	case Update:
		if _, err := os.Stat(target); err != nil {
			return errors.Annotatef(err, "finding the object %s", object.ID)
		}
	}
	data, err := json.Marshal(object)
	if err != nil {
		return err
	}
	if err := os.WriteFile(proof, data, 0o600); err != nil {
		return err
	}
	if err := f.appendTo(effectsFile, e); err != nil {
		return err
	}
	return os.Rename(proof, target)
}

// Now returns a moment after the start of every effect so far, and not after that of any other.
func (f Folder) Now() (Moment, error) {
	info, err := os.Stat(f.path(effectsFile))
	if err != nil {
		return 0, unlessMissing(err)
	}
	return Moment(info.Size()), nil
}

// EffectAt returns the first effect that began after Now returned a moment, finished or not.
func (f Folder) EffectAt(at Moment) (effect Effect, err error) {
	file, err := os.Open(f.path(effectsFile))
	if err != nil {
		return effect, err
	}
	defer file.Close()
	err = json.NewDecoder(io.NewSectionReader(file, int64(at), math.MaxInt32)).Decode(&effect)
	effect.At = at
	return effect, err
}

// Effects returns those that have taken place, in the order in which they began.
func (f Folder) Effects() ([]Effect, error) {
	data, err := os.ReadFile(f.path(effectsFile))
	if err != nil {
		return nil, unlessMissing(err)
	}
	var effects []Effect
	var at Moment
	for line := range bytes.Lines(data[:bytes.LastIndexByte(data, '\n')+1]) {
		var e entry
		if err := json.Unmarshal(line, &e); err != nil {
			return nil, err
		}
		e.At, at = at, at+Moment(len(line))
		_, err := os.Stat(f.path(e.Proof))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if exists := err == nil; exists == (e.Op == Delete) {
			effects = append(effects, e.Effect)
		}
	}
	return effects, nil
}
