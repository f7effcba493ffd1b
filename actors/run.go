package actors

import (
	"context"
	"runtime/debug"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
)

// run starts a worker and waits for its end. It is the only code that calls into a worker. It first waits
// for the straggler at the same path, if there is one.
func run(ctx context.Context, spec Spec, node *Node, straggler <-chan struct{}) (err error) {
	defer func() {
		if ctx.Err() != nil && errors.Is(err, context.Canceled) {
			err = nil
		}
	}()
	defer recoverInto(&err)

	if straggler != nil {
		select {
		case <-straggler:
		case <-ctx.Done():
			return nil
		}
	}
	worker, err := spec.Start(ctx, node)
	if err != nil {
		return err
	}
	if worker == nil {
		return errors.New("Start returned neither a worker nor an error")
	}
	node.address.send((*host).workerStarted)

	killed := make(chan error, 1)
	disarm := context.AfterFunc(ctx, func() {
		var err error
		defer func() { killed <- err }()
		defer recoverInto(&err)
		worker.Kill()
	})
	defer func() {
		if !disarm() {
			if killErr := <-killed; err == nil {
				err = killErr
			}
		}
	}()
	return worker.Wait()
}

func recoverInto(err *error) {
	if value := recover(); value != nil {
		*err = &catacomb.PanicError{Value: value, Stack: debug.Stack()}
	}
}

func describe(path string, err error) []zap.Field {
	fields := []zap.Field{zap.String("worker", path), zap.String("error", err.Error())}
	if panicked, ok := errors.AsType[*catacomb.PanicError](err); ok {
		fields = append(fields, zap.ByteString("stack", panicked.Stack))
	}
	return fields
}
