package main

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/juju/errors"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// release deploys a module through the API, which spares each of many a process.
func (s *site) release(ctx context.Context, environment string, m module, value string, upload bool) error {
	if upload {
		if _, err := s.api.UploadFiles(ctx, &adminv1.UploadFilesRequest{Environment: environment, Contents: [][]byte{[]byte(m.text)}}); err != nil {
			return err
		}
	}
	released, err := s.api.CreateRelease(ctx, &adminv1.CreateReleaseRequest{Environment: environment, Configuration: &adminv1.Configuration{
		Root: ".", Files: []*adminv1.File{{Path: "main.tf", Sha256: sum(m.text)}},
		Variables: map[string]*adminv1.Value{"value": {Json: strconv.Quote(value), Type: `"string"`}},
	}})
	if err != nil {
		return err
	}
	var outcome *adminv1.Outcome
	for update, err := range s.api.Updates(ctx, &adminv1.FollowRequest{
		Environment: environment, Subject: &adminv1.FollowRequest_Release{Release: released.GetRelease()}, Cursor: released.GetCursor(),
	}) {
		if err != nil {
			return err
		}
		outcome = update.GetOutcome()
	}
	if outcome.GetStatus() != "deployed" {
		return errors.Errorf("release %d is %s: %s", released.GetRelease(), outcome.GetStatus(), outcome.GetReason())
	}
	return nil
}

// history is the cost of a run of one-value releases, after a tenth of them and after all.
type history struct {
	took   [2]time.Duration
	memory [2]int64
	growth int64 // of the database, with its indexes and whatever vacuum has yet to free
}

func (b *bench) makeReleases(ctx context.Context, resources int) (h history, err error) {
	err = b.onSite(ctx, func(ctx context.Context, s *site) error {
		m := blocks(resources, chainLength, 2)
		if _, err := s.firstDeploy(ctx, fmt.Sprint("releases-", resources, "-deploy"), m, 2); err != nil {
			return err
		}
		const size = `SELECT sum(pg_total_relation_size(relid))::bigint FROM pg_stat_user_tables`
		before, err := s.count(ctx, size)
		if err != nil {
			return err
		}
		_, err = s.measure(ctx, fmt.Sprint("releases-", resources), func() (err error) {
			began, made := time.Now(), 0
			for i, until := range []int{b.releases / 10, b.releases} {
				for ; made < until && err == nil; made++ {
					err = s.release(ctx, "default", m, strconv.Itoa(made), false)
				}
				if h.took[i] = time.Since(began); err == nil {
					h.memory[i], err = s.peakMemory()
				}
			}
			return err
		})
		if err != nil {
			return err
		}
		after, err := s.count(ctx, size)
		if h.growth = after - before; err != nil {
			return err
		}
		return s.verify(ctx, m.files(values{value: strconv.Itoa(b.releases - 1)}), resources+b.releases)
	})
	return h, err
}

func (b *bench) moreReleases(ctx context.Context) error {
	resources := max(b.blocks/10, 10)
	small, err := b.makeReleases(ctx, resources/10)
	if err != nil {
		return err
	}
	large, err := b.makeReleases(ctx, resources)
	if err != nil {
		return err
	}
	name := fmt.Sprintf("%d and %d one-value releases among %d blocks", b.releases/10, b.releases, resources)
	b.tenfold(name, "all of them", large.took[0], large.took[1], large.memory[0], large.memory[1])
	each := func(h history) float64 { return float64(h.growth) / float64(b.releases) / (1 << 10) }
	b.print(name, "the database's growth for each",
		"%.1f KiB, and %.1f KiB among %d blocks", each(large), each(small), resources/10)
	return nil
}
