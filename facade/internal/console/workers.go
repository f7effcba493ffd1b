package console

import (
	"slices"
	"strings"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/internal/service/listing"
)

// maxWorkers is the most that one page shows. Each agent has a worker.
const maxWorkers = 500

type workersPage struct {
	Workers                []workerRow
	All, Troubled, LeftOut int
}

type workerRow struct {
	actors.Status
	Name string // its path below its parent
	// Branches draws the tree: for each ancestor but the root "trunk" or "none", and then "fork" or "end".
	Branches []string
}

func troubled(w actors.Status) bool { return w.State != actors.Running || w.Restarts > 0 }

func (v *visit) workers() (page workersPage, err error) {
	v.Title = "Workers"
	all, err := everyPage(func(paging listing.Paging) (listing.Page[actors.Status], error) {
		return v.service.Operate.ListWorkers(v.ctx, v.caller, paging)
	})
	if err != nil {
		return page, err
	}
	page.All = len(all)
	for _, w := range all {
		if troubled(w) {
			page.Troubled++
		}
	}
	all = slices.DeleteFunc(all, func(w actors.Status) bool {
		return v.get("show") == "troubled" && !troubled(w) || !listing.Mentions(w.Path, v.get("q"))
	})
	all, page.LeftOut = first(all, maxWorkers)
	page.Workers = tree(all)
	return page, nil
}

// tree lays out workers as the rows of a tree. Each parent must come directly before its children.
func tree(workers []actors.Status) []workerRow {
	rows := make([]workerRow, len(workers))
	var ancestors []string
	for i, w := range workers {
		for len(ancestors) > 0 && !strings.HasPrefix(w.Path, ancestors[len(ancestors)-1]) {
			ancestors = ancestors[:len(ancestors)-1]
		}
		rows[i] = workerRow{Status: w, Name: w.Path, Branches: make([]string, len(ancestors))}
		if len(ancestors) > 0 {
			rows[i].Name = strings.TrimPrefix(w.Path, ancestors[len(ancestors)-1])
		}
		ancestors = append(ancestors, w.Path+"/")
	}
	var continues []bool // at each depth, whether a later sibling follows
	for _, row := range slices.Backward(rows) {
		depth := len(row.Branches)
		continues = append(continues, make([]bool, depth)...)[:depth]
		for level := range row.Branches {
			row.Branches[level] = either(continues[level], "trunk", "none")
		}
		if depth > 0 {
			row.Branches[depth-1], continues[depth-1] = either(continues[depth-1], "fork", "end"), true
		}
	}
	return rows
}
