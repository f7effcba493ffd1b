package console

import (
	"github.com/reeve/reeve/internal/format/checkpoint"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/checkpointdb"
)

const (
	checkpointsPerPage = 25
	maxFiles           = 20 // of each
)

type checkpointRow struct {
	checkpointdb.Checkpoint
	Size      int64
	Kept      []checkpoint.File
	MoreFiles int
}

func (v *visit) checkpoints() (listing.Page[checkpointRow], error) {
	v.Title = "Checkpoints"
	listed, err := v.service.Deploy.ListCheckpoints(v.ctx, v.caller, v.Env.Name, deploy.CheckpointFilter{},
		listing.Paging{Size: checkpointsPerPage, Cursor: v.get("cursor")})
	page := listing.Page[checkpointRow]{Next: listed.Next}
	for _, c := range listed.Items {
		row := checkpointRow{Checkpoint: c}
		for _, file := range c.Files {
			if !file.Deleted {
				row.Size, row.Kept = row.Size+file.Size, append(row.Kept, file)
			}
		}
		row.Kept, row.MoreFiles = first(row.Kept, maxFiles)
		page.Items = append(page.Items, row)
	}
	return page, err
}
