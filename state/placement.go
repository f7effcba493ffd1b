package state

import (
	"cmp"
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// Placement says where an environment runs.
type Placement struct {
	ID    EnvironmentID
	Owner string // a controller's id, or empty
	// Tenure rises whenever the environment gets a new owner. What a controller holds in
	// memory is valid only for the tenure in which it was loaded.
	Tenure int64
	Busy   bool // a release is deploying
	// Addresses are the owner's. There are none unless its lease is live.
	Addresses []string
}

const placementsQuery = `
	SELECT e.id, coalesce(owner, ''), tenure, status = 'deploying', c.addresses
	FROM environments e LEFT JOIN controllers c ON c.id = owner AND expires > clock_timestamp()`

// Placement returns where an environment runs, or errors.NotFound.
func (db *DB) Placement(ctx context.Context, env EnvironmentID) (Placement, error) {
	placement, found, err := db.placements.Get(ctx, env, db.readPlacements)
	if err == nil && !found {
		err = ErrEnvironmentGone
	}
	placement.Addresses = slices.Clone(placement.Addresses)
	return placement, err
}

func (db *DB) readPlacements(ctx context.Context, environments []EnvironmentID) (map[EnvironmentID]Placement, error) {
	scan := func(row pgx.CollectableRow) (EnvironmentID, Placement, error) {
		placement, err := pgx.RowToStructByPos[Placement](row)
		return placement.ID, placement, err
	}
	return pg.MapByKey(ctx, db, "finding the environment's controller", scan, placementsQuery+` WHERE e.id = ANY ($1)`, environments)
}

// WatchOwner fires when the environment changes hands.
func (db *DB) WatchOwner(env EnvironmentID) *Watcher { return db.Watch(topic.Owner(env)) }

// changeOwner returns the statement that begins a new tenure, and so a new epoch, for
// some environments. It locks them in one order, so that two cannot deadlock.
func changeOwner(owner, condition string) string {
	return `
		WITH changed AS (
			UPDATE environments SET owner = ` + owner + `, epoch = epoch + 1, tenure = tenure + 1
			WHERE id = ANY (ARRAY(SELECT id FROM environments WHERE ` + condition + ` ORDER BY id FOR UPDATE))
			RETURNING id
		)
		SELECT pg_notify('reeve', 'owner/' || id), pg_notify('reeve', '` + string(topic.Environments) + `') FROM changed`
}

// Owned is an environment as its owner sees it.
type Owned struct {
	Environment
	Tenure int64
}

// ClaimEnvironments takes a controller's share of the environments, and returns all that
// it then owns, by name. If there is none to take, it writes nothing.
//
// Controllers take environments and never assign them to others, so none is given to a controller
// that has just died. The last owner is not asked: the new epoch refuses its writes.
func (db *DB) ClaimEnvironments(ctx context.Context, controllerID string) ([]Owned, error) {
	const doing = "claiming environments"
	var (
		look, take  pgx.Batch
		controllers []Controller
		placements  []Placement
		owned       []Owned
	)
	pg.Collect(&look, &placements, pgx.RowToStructByPos[Placement], placementsQuery+` ORDER BY e.id`)
	pg.Collect(&look, &controllers, pgx.RowToStructByPos[Controller], controllersQuery)
	if err := pg.Send(ctx, db, doing, &look); err != nil {
		return nil, err
	}
	if wanted := toClaim(controllers, placements, controllerID); len(wanted) > 0 {
		take.Queue(changeOwner(`$1`, `(id, tenure) IN (SELECT * FROM unnest($2::bigint[], $3::bigint[]))`), controllerID,
			pg.Column(wanted, func(p Placement) EnvironmentID { return p.ID }), pg.Column(wanted, func(p Placement) int64 { return p.Tenure }))
	}
	scan := func(row pgx.CollectableRow) (o Owned, err error) {
		err = row.Scan(append(o.ScanTargets(), &o.Tenure)...)
		return o, err
	}
	pg.Collect(&take, &owned, scan, `SELECT `+pg.EnvironmentColumns+`, e.tenure FROM environments e WHERE owner = $1 ORDER BY name`, controllerID)
	err := pg.Send(ctx, db, doing, &take)
	return owned, err
}

// toClaim returns the environments that a controller should take now. Every controller works out the
// same assignment, and then takes its own part of it. In that assignment no two available controllers
// differ by more than one environment, and as few environments move as possible.
func toClaim(controllers ControllerList, placements []Placement, id string) (wanted []Placement) {
	self := controllers.find(id)
	if !self.Available() {
		return nil
	}
	type load struct {
		controller string
		held       []Placement
	}
	var loads []*load
	byID := map[string]*load{}
	for _, c := range controllers {
		if c.Available() {
			byID[c.ID] = &load{controller: c.ID}
			loads = append(loads, byID[c.ID])
		}
	}
	var unowned []Placement
	// Busy environments are listed first, and a controller gives up its last
	// one, so an idle environment moves before a busy one.
	for _, busy := range []bool{true, false} {
		for _, p := range placements {
			if l := byID[p.Owner]; p.Busy == busy && l != nil {
				l.held = append(l.held, p)
			} else if p.Busy == busy {
				unowned = append(unowned, p)
			}
		}
	}

	bySize := func(a, b *load) int { return cmp.Compare(len(a.held), len(b.held)) }
	for _, p := range unowned {
		least := slices.MinFunc(loads, bySize)
		least.held = append(least.held, p)
	}
	for {
		least, most := slices.MinFunc(loads, bySize), slices.MaxFunc(loads, bySize)
		last := len(most.held) - 1
		if len(least.held) >= last {
			break
		}
		least.held, most.held = append(least.held, most.held[last]), most.held[:last]
	}

	for _, p := range byID[id].held {
		owner := controllers.find(p.Owner)
		tooNewToRelieve := owner.Available() && !self.Settled
		ownerMayRenew := owner.ID != "" && !owner.Live && !self.mayTakeOver()
		if p.Owner != id && !tooNewToRelieve && !ownerMayRenew {
			wanted = append(wanted, p)
		}
	}
	return wanted
}
