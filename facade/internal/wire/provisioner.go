package wire

import (
	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	"github.com/reeve/reeve/internal/model"
)

func encodeCommand(c model.Command) *agentv1.Command {
	return &agentv1.Command{
		Command: c.Command, Interpreter: c.Interpreter, Dir: c.Dir, Environment: c.Environment,
		Quiet: c.Quiet, Sensitive: c.Sensitive, MayFail: c.MayFail, Remote: encodeRemote(c.Remote),
	}
}

func decodeCommand(c *agentv1.Command) model.Command {
	return model.Command{
		Command: c.GetCommand(), Interpreter: c.GetInterpreter(), Dir: c.GetDir(), Environment: c.GetEnvironment(),
		Quiet: c.GetQuiet(), Sensitive: c.GetSensitive(), MayFail: c.GetMayFail(), Remote: decodeRemote(c.GetRemote()),
	}
}

func encodeRemote(r *model.Remote) *agentv1.Remote {
	if r == nil {
		return nil
	}
	c := r.Connection
	return &agentv1.Remote{Sources: r.Sources, Content: r.Content, Destination: r.Destination, Connection: &agentv1.Connection{
		Target: encodeLogin(c.Target), Bastion: encodeLogin(c.Bastion), Proxy: c.Proxy, Timeout: encodeDuration(c.Timeout),
		ScriptPath: c.ScriptPath, Windows: c.Windows, NoKeyAgent: c.NoKeyAgent, KeyAgentIdentity: c.KeyAgentIdentity, Secrets: c.Secrets,
	}}
}

func decodeRemote(r *agentv1.Remote) *model.Remote {
	if r == nil {
		return nil
	}
	c := r.GetConnection()
	return &model.Remote{Sources: r.GetSources(), Content: r.GetContent(), Destination: r.GetDestination(), Connection: model.Connection{
		Target: decodeLogin(c.GetTarget()), Bastion: decodeLogin(c.GetBastion()), Proxy: c.GetProxy(), Timeout: c.GetTimeout().AsDuration(),
		ScriptPath: c.GetScriptPath(), Windows: c.GetWindows(), NoKeyAgent: c.GetNoKeyAgent(), KeyAgentIdentity: c.GetKeyAgentIdentity(),
		Secrets: c.GetSecrets(),
	}}
}

func encodeLogin(l model.Login) *agentv1.Login {
	return &agentv1.Login{
		Address: l.Address, User: l.User, Password: l.Password, PrivateKey: l.PrivateKey, Certificate: l.Certificate, HostKey: l.HostKey,
	}
}

func decodeLogin(l *agentv1.Login) model.Login {
	return model.Login{
		Address: l.GetAddress(), User: l.GetUser(), Password: l.GetPassword(), PrivateKey: l.GetPrivateKey(),
		Certificate: l.GetCertificate(), HostKey: l.GetHostKey(),
	}
}
