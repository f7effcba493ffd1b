package facade

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/facade/internal/agent"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/system/atomicfile"
)

const (
	credentialFile = "agent.token"
	// maxAddresses bounds the addresses that an agent remembers, which would otherwise grow as controllers
	// come and go.
	maxAddresses = 32
)

// DialerConfig says who an agent is.
type DialerConfig struct {
	// Token is a join token. Once DataDir holds a credential it may be empty or expired.
	// An agent's own credential will do too, and is then not saved.
	Token string
	// Name defaults to the one name that Token is for, and else to the host name.
	Name    string
	DataDir string
	Logger  *zap.Logger // optional
}

// Dialer opens an agent's links to its controller. It is safe for concurrent use.
type Dialer struct {
	name   string
	dir    string
	file   string // empty if the credential is not to be saved
	logger *zap.Logger

	mu         sync.Mutex
	join       *auth.Token // nil once it has been exchanged for a credential, or checked against one
	credential *auth.Token // nil until the agent has joined
	unsaved    bool
}

// NewDialer reads the saved credential, and refuses a token or a name that does not
// go with it. It does not connect.
func NewDialer(config DialerConfig) (*Dialer, error) {
	d := &Dialer{
		dir: config.DataDir, file: filepath.Join(config.DataDir, credentialFile), logger: cmp.Or(config.Logger, zap.NewNop()),
	}
	var err error
	if d.credential, err = readCredential(d.file); err != nil {
		return nil, err
	}
	var given auth.Token
	if config.Token != "" {
		if given, err = auth.ParseToken(config.Token); err != nil {
			return nil, err
		}
	}
	if d.name, err = d.identify(given, config.Name); err != nil {
		return nil, err
	}
	switch given.Kind {
	case auth.KindAgent:
		d.credential, d.file = &given, ""
	case auth.KindJoin:
		d.join = &given
		if d.credential != nil {
			d.learn(given.Addresses) // a fresh token is how an agent finds a controller that moved
		}
	}
	return d, nil
}

// HasJoined reports whether an agent's data folder holds a credential.
func HasJoined(dataDir string) bool {
	_, err := os.Stat(filepath.Join(dataDir, credentialFile))
	return err == nil
}

func readCredential(file string) (*auth.Token, error) {
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, errors.Annotate(err, "reading the agent's credential")
	}
	credential, err := auth.ParseToken(string(data))
	if err != nil {
		return nil, errors.Annotatef(err, "remove %s and join again", file)
	}
	return &credential, nil
}

// identify returns the agent's name. It fails unless the token, the saved credential and the given name
// agree.
func (d *Dialer) identify(given auth.Token, name string) (string, error) {
	const how = "`reeve agent token NAME` prints one"
	saved := d.credential
	switch {
	case given.Kind == auth.KindUser:
		return "", errors.NewNotValid(nil, "the token is a user's, and an agent needs a join token; "+how)
	case given.Kind == "" && saved == nil:
		return "", errors.NewNotValid(nil, fmt.Sprintf("%s holds no credential yet, so a join token is needed (--token); %s", d.dir, how))
	case name != "" && given.Agent != "" && name != given.Agent:
		return "", errors.NewNotValid(nil, fmt.Sprintf("the token is for the agent %q, not %q", given.Agent, name))
	}
	name = cmp.Or(name, given.Agent)
	if saved != nil {
		if given.Kind != "" && given.Fingerprint != saved.Fingerprint {
			return "", d.mismatch("the token is for another controller")
		}
		if name != "" && name != saved.Agent {
			return "", d.mismatch(fmt.Sprintf("this one is to be %q", name))
		}
		return saved.Agent, nil
	}
	if name == "" {
		var err error
		if name, err = os.Hostname(); err != nil {
			return "", errors.Annotate(err, "there is no host name, so pass --name")
		}
	}
	return name, model.CheckAgentName(name)
}

// mismatch is the error for a token or a name that does not go with the saved credential. It does not
// suggest replacing that, because the journal may hold results that only the old controller can take.
func (d *Dialer) mismatch(difference string) error {
	return errors.NewUnauthorized(nil, fmt.Sprintf(
		"the data folder %s belongs to the agent %q, which has joined already, but %s; give this agent a folder of its own with --data",
		d.dir, d.credential.Agent, difference))
}

// Name returns the agent's name.
func (d *Dialer) Name() string { return d.name }

// Dial joins if the agent has not joined yet, and opens a link. ctx bounds only the opening. An error that
// no retry cures is errors.Unauthorized: the token, the name or the credential is refused, or the server
// is not the token's controller.
func (d *Dialer) Dial(ctx context.Context, hello model.Hello) (model.ControllerLink, error) {
	credential, err := d.enrol(ctx)
	if err != nil {
		return nil, err
	}
	return agent.OpenLink(ctx, credential, hello, d.remember)
}

func (d *Dialer) enrol(ctx context.Context) (auth.Token, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.join != nil {
		if err := d.useJoinToken(ctx); err != nil {
			return auth.Token{}, err
		}
		d.join = nil
	}
	// The credential must be on disk before it is used. Otherwise, after a restart, the agent's name would
	// be taken and it could not prove that it owns it.
	return *d.credential, d.save()
}

func (d *Dialer) useJoinToken(ctx context.Context) error {
	if d.credential != nil {
		err := agent.CheckToken(ctx, *d.credential, *d.join)
		if errors.Is(err, errors.Forbidden) {
			return d.mismatch(err.Error())
		} else if !errors.Is(err, errors.Unauthorized) {
			return err
		}
		// The credential was revoked, and a new token is the way back.
	}
	credential, err := agent.Join(ctx, *d.join, d.name)
	if errors.Is(err, errors.Forbidden) || errors.Is(err, errors.AlreadyExists) || errors.Is(err, errors.NotValid) {
		err = errors.NewUnauthorized(nil, err.Error())
	}
	if err != nil {
		return errors.Annotatef(err, "joining as %q", d.name)
	}
	d.credential, d.unsaved = &credential, true
	d.learn(d.join.Addresses)
	return nil
}

// remember saves the controllers' addresses that a role lists.
func (d *Dialer) remember(role model.Role) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.learn(role.Addresses) {
		return
	}
	// The credential on disk is still good, so a full disk must not cost the link.
	if err := d.write(); err != nil {
		d.logger.Warn("cannot save the controllers' addresses", zap.String("error", err.Error()))
	}
}

// learn puts addresses before those that are known, and reports whether that is a change. The old ones
// stay, since they may be the only ones that this host can reach.
func (d *Dialer) learn(addresses []string) bool {
	var merged []string
	for _, address := range slices.Concat(addresses, d.credential.Addresses) {
		if !slices.Contains(merged, address) && len(merged) < maxAddresses {
			merged = append(merged, address)
		}
	}
	changed := !slices.Equal(merged, d.credential.Addresses)
	d.credential.Addresses = merged
	return changed
}

func (d *Dialer) save() error {
	if !d.unsaved {
		return nil
	}
	err := d.write()
	d.unsaved = err != nil
	return errors.Annotate(err, "saving the agent's credential")
}

func (d *Dialer) write() error {
	if d.file == "" {
		return nil
	}
	if err := os.MkdirAll(d.dir, 0o700); err != nil {
		return err
	}
	return atomicfile.Write(d.file, []byte(d.credential.String()+"\n"))
}
