// Package daemon wires a controller, an agent or both into a process: it owns the
// data folder, the listening sockets, the supervisor tree and the order of a stop.
package daemon

import (
	"context"
	"fmt"
	"net"
	"os"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
)

// Process is what every server needs.
type Process struct {
	DataDir string
	// Signals asks for a stop. After the first, running actions have Grace to end. The
	// second ends the grace, and a third gives up on stopping in good order.
	Signals <-chan os.Signal
	Grace   time.Duration
	Version string
	Logger  *zap.Logger
	// NotifySocket is where systemd waits to hear that the server has started or is stopping, if it does.
	NotifySocket string
}

// stopMargin is how long a stop may take once its grace has ended.
const stopMargin = 90 * time.Second

func (p Process) notifyReady() { p.notify("READY=1") }

// notify speaks the protocol of sd_notify(3).
func (p Process) notify(state string) {
	if p.NotifySocket == "" {
		return
	}
	conn, err := net.Dial("unixgram", p.NotifySocket)
	if err == nil {
		defer conn.Close()
		_, err = conn.Write([]byte(state))
	}
	if err != nil {
		p.Logger.Warn("cannot notify systemd", zap.String("state", state), zap.String("error", err.Error()))
	}
}

// errAbandoned means that workers were still running when a server returned.
const errAbandoned = errors.ConstError("gave up on stopping in good order")

// supervise runs a worker until it ends by itself or a signal comes. After a signal, drain may run for as
// long as the grace lasts, and then the worker is killed.
func (p Process) supervise(worker catacomb.Worker, drain func(context.Context)) error {
	ended := make(chan error, 1)
	go func() { ended <- worker.Wait() }()
	select {
	case err := <-ended:
		return err
	case signal := <-p.Signals:
		p.Logger.Info("stopping once running actions have ended; signal again to cut them short",
			zap.Stringer("signal", signal), zap.Duration("grace", p.Grace))
	}

	// Otherwise systemd would kill this process at the unit's own time limit.
	p.notify(fmt.Sprintf("STOPPING=1\nEXTEND_TIMEOUT_USEC=%d", p.Grace.Microseconds()+stopMargin.Microseconds()))
	grace, endGrace := context.WithTimeout(context.Background(), p.Grace)
	defer endGrace()
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		drain(grace)
		worker.Kill()
	}()
	for graceEnded := false; ; graceEnded = true {
		select {
		case err := <-ended:
			endGrace()
			<-drained
			return err
		case <-p.Signals:
			if graceEnded {
				return errAbandoned
			}
			p.Logger.Warn("cutting running actions short")
			endGrace()
		}
	}
}
