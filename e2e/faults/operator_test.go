//go:build linux

package faults

import (
	"context"
	"log"
	"slices"
	"time"

	"github.com/reeve/reeve/e2e/internal/history"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model"
)

// attend does what only an operator can, and no more: it resolves what is uncertain by
// looking in the ledger, and approves what is held.
func (e *environment) attend(ctx context.Context) {
	for sleep(ctx, 300*time.Millisecond) {
		if e.unattended.Load() || !slices.ContainsFunc(e.lastSight().rows, needsOperator) {
			continue
		}
		// What it asked before may still be on its way.
		s, err := e.look(ctx)
		if err != nil || e.unattended.Load() || s.env.Progress.Request < s.env.LastRequest {
			continue
		}
		for _, row := range s.rows {
			if needsOperator(row) {
				e.answer(ctx, row, s.view.Resources[nameAt(string(row.Address))])
			}
		}
	}
}

// needsOperator leaves out a create whose agent is only away, and will tell.
func needsOperator(row model.Resource) bool {
	return row.Status == model.Held || row.Status == model.Uncertain && row.Running == nil
}

func (e *environment) answer(ctx context.Context, row model.Resource, known history.Resource) {
	name := nameAt(string(row.Address))
	request := &adminv1.SubmitRequestRequest{Environment: e.name, Address: string(row.Address), Kind: "deploy", Approve: true}
	if row.Status == model.Uncertain {
		objects, err := e.ledger.Objects()
		if err != nil {
			panic(err) // no fault touches the ledger
		}
		request.Kind, request.Approve = "retry", false
		for _, object := range objects {
			if object.Name == name && object.ID != known.Current && !slices.Contains(known.Deposed, object.ID) {
				request.Kind, request.ImportId = "import", object.ID
			}
		}
	}
	if request.GetKind() == "retry" {
		e.record(func(h *history.History) { h.Retries = append(h.Retries, name) })
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	submitted, err := e.api().SubmitRequest(ctx, request)
	log.Printf("%s: %s is %s (%.40s), so at %d: %s %s: request %d, error %v",
		e.name, name, row.Status, row.Reason, e.now(), request.GetKind(), request.GetImportId(), submitted.GetRequest(), err)
}
