package provider

import (
	"context"
	"time"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
)

const (
	// leaseTimeout bounds a call that renews or closes an ephemeral resource.
	leaseTimeout = time.Minute
	// minRenewalPause is the least time between two renewals, also after one that failed.
	minRenewalPause = time.Second
)

// Lease is an ephemeral resource that is open on a process.
type Lease struct {
	worker  *Worker
	call    handler.Call
	private []byte
	renewAt *wireTime // nil if it needs no renewal
}

// Open opens an ephemeral resource. If it returns a Lease, even with an error, the caller must Hold that.
func (w *Worker) Open(ctx context.Context, call handler.Call, config cty.Value) (cty.Value, *Lease, error) {
	encoded, err := encode(call.Type.Codec, config)
	if err != nil {
		return cty.NilVal, nil, err
	}
	answer, err := readOnlyCall(ctx, w, call, openEphemeral, openRequest{call.Type.Name, encoded, capabilities})
	if err != nil {
		return cty.NilVal, nil, err
	}
	value, err := decodeState(call, answer.State)
	if err == nil {
		// All of the value is secret, whatever its schema says, and a later error may quote it.
		call.Log.ConcealParts(value, resultPaths(config, value))
	}
	return value, &Lease{w, call, answer.Private, answer.RenewAt}, err
}

// resultPaths returns the paths of the attributes that a provider has added to a configuration.
func resultPaths(config, value cty.Value) (paths []model.Path) {
	for name := range config.Type().AttributeTypes() {
		if config.GetAttr(name).IsNull() && handler.Present(handler.Part(value, name)) {
			paths = append(paths, model.Path{name})
		}
	}
	return paths
}

// Hold renews the resource whenever its provider asks for that, until ctx ends. Then it closes it. Warn is
// told of each call that fails, in words that hold no secret.
func (l *Lease) Hold(ctx context.Context, warn func(string)) {
	for l.awaitRenewal(ctx) {
		if answer, err := l.invoke(ctx, renewEphemeral); err != nil {
			warn(l.call.Log.Paragraph(errors.Annotate(err, "renewing it")))
		} else {
			l.private, l.renewAt = answer.Private, answer.RenewAt
		}
	}
	if _, err := l.invoke(ctx, closeEphemeral); err != nil {
		warn(l.call.Log.Paragraph(errors.Annotate(err, "closing it")))
	}
}

// awaitRenewal returns true when a renewal is due, and false once ctx or the process has ended.
func (l *Lease) awaitRenewal(ctx context.Context) bool {
	var due <-chan time.Time
	if l.renewAt != nil {
		due = time.After(max(minRenewalPause, time.Until(time.Unix(l.renewAt.Seconds, 0))))
	}
	select {
	case <-due:
		return true
	case <-ctx.Done():
	case <-l.worker.Dying():
	}
	return false
}

// invoke is not cancelled with ctx: a renewal's answer has the private data with which to close.
func (l *Lease) invoke(ctx context.Context, method rpc[leaseRequest, response]) (response, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), leaseTimeout)
	defer cancel()
	return readOnlyCall(ctx, l.worker, l.call, method, leaseRequest{l.call.Type.Name, l.private})
}
