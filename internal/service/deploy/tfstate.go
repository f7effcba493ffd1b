package deploy

import (
	"bytes"
	"context"
	"slices"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/tfstate"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/internal/await"
	"github.com/reeve/reeve/internal/system/memory"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/checkpointdb"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
)

// Imported counts what a state file brought.
type Imported struct {
	Resources, DataSources int
	// ReportsDrift says that the import set drift to "report".
	ReportsDrift bool
}

// ImportState adds the objects of a state file to an environment, where they are inert
// until the next release, and returns once the scheduler has taken them. If any of
// their addresses has an object, the error is errors.AlreadyExists and nothing is added.
func (s *Service) ImportState(ctx context.Context, caller access.Caller, environment string, content []byte) (Imported, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Operator)
	if err != nil {
		return Imported{}, err
	}
	request, err := s.adoptRequest(ctx, env.ID, content)
	if err != nil {
		return Imported{}, err
	}
	request.Actor = caller.Name()
	return s.adopt(ctx, env, releasedb.Change{Request: &request}, nil)
}

// adoptRequest reads a state file, and refuses one that would leave its environment too large for this controller.
func (s *Service) adoptRequest(ctx context.Context, env state.EnvironmentID, content []byte) (model.Request, error) {
	account, err := s.awaitMemory(ctx, env, tfstate.MemoryToRead(content))
	if err != nil {
		return model.Request{}, errors.Annotate(err, "the controller has no room to read this state")
	}
	defer account.Close()
	file, err := tfstate.Read(content)
	if err != nil {
		return model.Request{}, err
	}
	if len(file.Resources) == 0 {
		return model.Request{}, errkind.Invalidf("the state has no resources; is it of the right workspace and backend?")
	}
	return model.Request{Kind: model.RequestAdopt, Adopted: file.Resources, Outputs: file.Outputs}, checkRoomForRows(env, file.Resources)
}

// adopt is commit for a state import. It also waits until that is done, and counts what it brought.
func (s *Service) adopt(ctx context.Context, env state.Environment, change releasedb.Change, review *state.Review) (Imported, error) {
	adopted := change.Request.Adopted
	// A request that is still on its way may be an import of the same addresses.
	if err := await.TakenUp(ctx, s.db, env.ID, 0, env.LastRequest); err != nil {
		return Imported{}, err
	}
	before, env, err := s.readRows(ctx, env.ID)
	if err == nil {
		err = checkVacant(env, adopted, before)
	}
	if err != nil {
		return Imported{}, err
	}
	clearance, err := s.clear(ctx, env, &change, review)
	if err != nil {
		return Imported{}, err
	}
	if _, err := checkpointdb.Take(ctx, s.db, env.ID, checkpointdb.Options{Cause: checkpointdb.BeforeImport, Actor: change.Request.Actor}); err != nil {
		return Imported{}, errors.Annotate(err, "nothing was imported")
	}
	// A configuration that comes from OpenTofu was not written to be
	// enforced, so by default its drift is only reported.
	var imported Imported
	if imported.ReportsDrift, err = s.db.SetInitialSetting(ctx, env.ID, "drift", "report"); err != nil {
		return Imported{}, errors.Annotate(err, "nothing was imported")
	}
	committed, err := s.add(ctx, env, change, clearance)
	if err == nil {
		err = await.TakenUp(ctx, s.db, env.ID, 0, committed.Request)
	}
	if err == nil {
		err = s.checkAdopted(ctx, env, adopted)
	}
	if err != nil {
		return Imported{}, err
	}
	for _, resource := range adopted {
		if resource.Address.IsData() {
			imported.DataSources++
		} else {
			imported.Resources++
		}
	}
	return imported, nil
}

// readRows returns a snapshot that is only looked at, and the environment as of that.
func (s *Service) readRows(ctx context.Context, id state.EnvironmentID) (_ model.Snapshot, env state.Environment, _ error) {
	snapshot, err := withRoom(ctx, s, id, "read the state", func() (snapshot model.Snapshot, err error) {
		snapshot, env, err = resourcedb.SnapshotWithRows(ctx, s.db, id, resourcedb.KnownRows{}, func(f *model.Footprint) int64 { return 2 * f.RowBytes() })
		return snapshot, err
	})
	return snapshot, env, err
}

// checkVacant is errors.AlreadyExists if any of the addresses to import has an object.
func checkVacant(env state.Environment, adopted []model.Resource, snapshot model.Snapshot) error {
	if taken := addressesWhere(adopted, snapshot, mayHaveObject); len(taken) > 0 {
		return errkind.Errorf(errors.AlreadyExists,
			"nothing was imported, since the environment %s already has objects at these addresses: %s; "+
				"import into a new environment, or drop them first with `reeve resource forget`", env.Name, tfstate.Enumerate(taken))
	}
	return nil
}

// checkAdopted returns an error that names the objects which the scheduler did not
// adopt, because a deploy or another import filled their addresses after the check. If
// a release has come since, it cannot tell, and returns nil.
func (s *Service) checkAdopted(ctx context.Context, checked state.Environment, adopted []model.Resource) error {
	after, env, err := s.readRows(ctx, checked.ID)
	if err != nil || env.LastRelease != checked.Progress.Release {
		return errors.Annotate(err, "the state was imported, but whether another import came in between could not be checked")
	}
	passed := addressesWhere(adopted, after, func(given, row model.Resource) bool {
		return given.Current != nil && (row.Current == nil || !bytes.Equal(row.Current.State.Raw, given.Current.State.Raw))
	})
	if len(passed) == 0 {
		return nil
	}
	return errkind.Errorf(errors.AlreadyExists, "the state was imported but for these addresses, which got other objects meanwhile: %s; "+
		"Reeve does not track the objects that the file has for them", tfstate.Enumerate(passed))
}

// mayHaveObject reports whether a row has an object, or a create that is under way or was interrupted.
func mayHaveObject(_, row model.Resource) bool {
	return row.Current != nil || len(row.Deposed) > 0 || row.Running != nil || row.UnknownCreate != nil || len(row.Lost) > 0
}

// addressesWhere returns the addresses of the given resources whose rows meet a condition.
func addressesWhere(given []model.Resource, snapshot model.Snapshot, meets func(given, row model.Resource) bool) (addresses []model.Address) {
	for _, resource := range given {
		i, found := slices.BinarySearchFunc(snapshot.Resources, resource.Address,
			func(row model.Resource, address model.Address) int { return row.Address.Compare(address) })
		if found && meets(resource, snapshot.Resources[i]) {
			addresses = append(addresses, resource.Address)
		}
	}
	return addresses
}

// ExportState returns an environment's state as a file that OpenTofu reads.
func (s *Service) ExportState(ctx context.Context, caller access.Caller, environment string) (tfstate.Export, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Operator)
	if err != nil {
		return tfstate.Export{}, err
	}
	ctx, end := memory.Scope(ctx)
	defer end()
	snapshot, env, err := resourcedb.SnapshotWithEnvironment(ctx, s.db, env.ID)
	if err != nil {
		return tfstate.Export{}, err
	}
	return tfstate.Write(snapshot, env.UUID, env.Revision)
}
