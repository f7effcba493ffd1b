package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/reeve/reeve/internal/testkit/testprovider/record"
)

func injected(fault record.Fault) error { return fmt.Errorf("injected fault %s", fault) }

// change does one create, update or delete, amid the faults that are on. It reports
// whether the change was done, which it may be though it failed.
func (p *testProvider) change(ctx context.Context, call record.Call, object record.Object, said *diag.Diagnostics, do func() error) bool {
	name := object.Name
	call.Name = name
	if failed(said, p.ledger.Note(call)) || failed(said, p.authorize(name)) || failed(said, p.hang(ctx, name, record.HangBefore)) {
		return false
	}
	p.delay(name)
	defer p.delay(name)
	switch {
	case p.ledger.Has(name, record.Panic):
		panic("injected fault panic, holding " + object.Secret)
	case p.ledger.Has(name, record.Fail):
		return !failed(said, injected(record.Fail))
	case p.ledger.Has(name, record.EchoSecret):
		echo := fmt.Sprintf("value %s, secret %s (quoted: %[2]q), password %s, token %s", object.Value, object.Secret, object.Password, p.token)
		said.AddWarning("Suspicious", echo)
		said.AddError("Rejected", echo)
		return false
	case failed(said, do()):
		return false
	case p.ledger.Has(name, record.PanicAfter):
		panic(injected(record.PanicAfter))
	case p.ledger.Has(name, record.FailPartly) && call.Op != record.Delete:
		failed(said, injected(record.FailPartly))
	}
	failed(said, p.hang(ctx, name, record.HangAfter))
	return true
}

func (p *testProvider) delay(name string) {
	if p.ledger.Has(name, record.Slow) {
		time.Sleep(rand.N(100 * time.Millisecond))
	}
}

func (p *testProvider) hang(ctx context.Context, name string, fault record.Fault) error {
	if !p.ledger.Has(name, fault) {
		return nil
	}
	if err := p.ledger.Note(record.Call{Op: record.Hang, Name: name}); err != nil {
		return err
	}
	for p.ledger.Has(name, fault) {
		if ctx.Err() != nil && !p.ledger.Has(name, record.IgnoreStop) {
			return fmt.Errorf("stopped at %s", fault)
		}
		time.Sleep(5 * time.Millisecond)
	}
	return nil
}
