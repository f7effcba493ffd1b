// Package postgres runs a private PostgreSQL server from the installed binaries:
// a direct child of this process, reachable only through a socket in a folder that
// other users cannot enter. It never deletes or converts data.
package postgres

import (
	"cmp"
	"context"
	"os/exec"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/system/spawn"
)

const (
	pollInterval = 10 * time.Millisecond
	// A shutdown that takes longer than this is escalated. That loses no commit: the
	// next start replays the log.
	shutdownTimeout = 10 * time.Second
)

// Config says where a server lives.
type Config struct {
	// Dir belongs to the server alone, and is made if it is missing.
	Dir string
	// BinDir holds postgres and initdb. If it is empty they are searched for.
	BinDir string
	Logger *zap.Logger // optional
}

// Permanent reports whether an error from Start is one that no retry cures:
// errors.NotFound (no binaries), errors.NotSupported (the data is of another major
// version, or PostgreSQL cannot run as this user), errors.AlreadyExists (another
// process has the folder) or errors.NotValid (the folder is unfit).
func Permanent(err error) bool {
	return errors.Is(err, errors.NotFound) || errors.Is(err, errors.NotSupported) ||
		errors.Is(err, errors.AlreadyExists) || errors.Is(err, errors.NotValid)
}

// Server is a running PostgreSQL server, and a worker.
type Server struct {
	catacomb catacomb.Catacomb
	folder   *folder
	cmd      *exec.Cmd
	output   *output
}

// Start makes the database if there is none, starts the server, and returns once
// it accepts connections at URL(config.Dir). ctx bounds only the start.
func Start(ctx context.Context, config Config) (*Server, error) {
	return start(ctx, config, chooseAccount)
}

func start(ctx context.Context, config Config, choose func(*folder, installation) (account, error)) (*Server, error) {
	config.Logger = cmp.Or(config.Logger, zap.NewNop())
	folder, err := openFolder(ctx, config.Dir, config.Logger)
	if err != nil {
		return nil, err
	}
	s := &Server{folder: folder, output: &output{logger: config.Logger}}
	if err := s.launch(ctx, config.BinDir, choose); err != nil {
		folder.close()
		return nil, err
	}
	if err := catacomb.Invoke(catacomb.Plan{Site: &s.catacomb, Work: s.watch}); err != nil {
		return nil, errors.Trace(err)
	}
	if err := s.awaitReady(ctx); err != nil {
		_ = catacomb.Stop(s) // err says why
		return nil, err
	}
	return s, nil
}

// Kill asks the server to disconnect its clients and shut down.
func (s *Server) Kill() { s.catacomb.Kill(nil) }

// Wait returns when the server has ended. If it ended unasked, the error says how.
func (s *Server) Wait() error { return s.catacomb.Wait() }

func (s *Server) launch(ctx context.Context, binDir string, choose func(*folder, installation) (account, error)) error {
	major, err := s.folder.major()
	if err != nil {
		return err
	}
	installed, err := findInstallation(ctx, candidateDirs(binDir), major, s.folder.data())
	if err != nil {
		return err
	}
	account, err := choose(s.folder, installed)
	if err != nil {
		return err
	}
	if major == 0 {
		if err := s.folder.initialize(ctx, installed, account); err != nil {
			return errors.Annotatef(err, "creating a database in %s", s.folder.dir)
		}
	}
	if err := s.folder.writeService(); err != nil {
		return err
	}
	// What keeps the server private is set here, where no configuration file can
	// override it. Durability is PostgreSQL's default.
	s.cmd = s.folder.command(account, installed.program("postgres"), "-D", s.folder.data(),
		"-c", "listen_addresses=",
		"-c", "port="+port,
		"-c", `unix_socket_directories="`+socketDir(s.folder.dir)+`"`,
		"-c", "unix_socket_permissions=0700",
		"-c", "logging_collector=off",
		"-c", "log_destination=stderr",
		"-c", "log_line_prefix=",
		"-c", "log_error_verbosity=terse", // details and statements can quote stored values
		"-c", "log_min_error_statement=panic",
	)
	s.cmd.Stdout, s.cmd.Stderr = s.output, s.output
	if err := spawn.Start(s.cmd); err != nil {
		return errors.Annotate(err, "starting PostgreSQL")
	}
	s.folder.recordServer(s.cmd.Process.Pid)
	return nil
}

// awaitReady has no deadline of its own: recovery from a crash takes as long as it takes.
func (s *Server) awaitReady(ctx context.Context) error {
	config, err := pgconn.ParseConfig(IsolatedURL(s.folder.dir))
	if err != nil {
		return errors.Annotate(err, "connecting to PostgreSQL")
	}
	for {
		conn, err := pgconn.ConnectConfig(ctx, config)
		if err == nil {
			_ = conn.Close(ctx) // it was only a test
			return nil
		}
		const cannotConnectNow = "57P03"
		if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Code != cannotConnectNow {
			return errors.Annotate(refusal, "PostgreSQL refuses connections")
		}
		select {
		case <-ctx.Done():
			return errors.Annotate(ctx.Err(), "waiting for PostgreSQL to start")
		case <-s.catacomb.Dead():
			return s.Wait()
		case <-time.After(pollInterval):
		}
	}
}

func (s *Server) watch() error {
	defer s.folder.close()
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		_ = s.cmd.Wait() // ProcessState says how it ended
	}()
	select {
	case <-exited:
		return errors.Errorf("PostgreSQL ended unexpectedly (%s)%s", s.cmd.ProcessState, s.output.cause())
	case <-s.catacomb.Dying():
	}
	// To PostgreSQL these mean "fast shutdown" and "immediate shutdown".
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGQUIT} {
		_ = s.cmd.Process.Signal(signal) // it fails only if the process is gone
		select {
		case <-exited:
			return nil
		case <-time.After(shutdownTimeout):
		}
	}
	_ = s.cmd.Process.Kill()
	<-exited
	return errors.Errorf("PostgreSQL did not shut down within %s, and was killed", 2*shutdownTimeout)
}
