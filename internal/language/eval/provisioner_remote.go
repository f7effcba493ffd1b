package eval

import (
	"cmp"
	"maps"
	"math/big"
	"net"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
)

// connectionType is the type of a connection block. The arguments on its last line are WinRM's, and have no effect.
var connectionType = func() *blockType {
	arguments := map[string]cty.Type{
		"port": cty.Number, "bastion_port": cty.Number, "proxy_port": cty.Number, "agent": cty.Bool,
		"https": cty.Bool, "insecure": cty.Bool, "use_ntlm": cty.Bool, "cacert": cty.String,
	}
	for _, name := range []string{"host", "user", "password", "private_key", "certificate", "host_key"} {
		arguments[name], arguments["bastion_"+name] = cty.String, cty.String
	}
	for _, name := range []string{
		"type", "timeout", "script_path", "target_platform", "agent_identity", "proxy_scheme", "proxy_host", "proxy_user_name", "proxy_user_password",
	} {
		arguments[name] = cty.String
	}
	return flatBlock("host", arguments)
}()

// remote returns what a remote-exec or file provisioner is to do, given its unmarked arguments. It returns
// nil if there is a problem, or if something is not known.
func (e *Evaluator) remote(sc scope, p config.Provisioner, arguments cty.Value, t *trace) *model.Remote {
	choices := []string{"inline", "script", "scripts"}
	if p.Type == model.FileUpload {
		choices = []string{"source", "content"}
	}
	given := slices.DeleteFunc(slices.Clone(choices), func(name string) bool { return arguments.GetAttr(name).IsNull() })
	mayBeNull := slices.ContainsFunc(given, func(name string) bool { return !arguments.GetAttr(name).IsKnown() })
	if len(given) != 1 && !mayBeNull {
		t.problems.Add(p.At, "Invalid provisioner", "It needs exactly one of "+strings.Join(choices, ", ")+".")
	}
	if p.Connection == nil {
		t.problems.Add(p.At, "Missing connection block", "It says which machine this provisioner works on.")
		return nil
	}
	connection, known := e.connection(sc, p, t)
	if !known || !arguments.IsWhollyKnown() {
		return nil
	}
	r := &model.Remote{Connection: connection}
	switch given[0] {
	case "inline":
		r.Content = strings.Join(textsOf(arguments, "inline"), "\n") + "\n"
	case "content":
		r.Content = textOf(arguments, "content")
	case "scripts":
		r.Sources = textsOf(arguments, "scripts")
	default:
		r.Sources = []string{textOf(arguments, given[0])}
	}
	if p.Type == model.FileUpload {
		r.Destination = textOf(arguments, "destination")
	}
	if slices.Contains(r.Sources, "") || p.Type == model.FileUpload && r.Destination == "" {
		t.problems.Add(p.At, "Invalid provisioner", "One of its paths is empty.")
		return nil
	}
	return r
}

// connection evaluates a provisioner's connection block. It returns false if that is not known, or t has a problem.
func (e *Evaluator) connection(sc scope, p config.Provisioner, t *trace) (model.Connection, bool) {
	marked, ok := e.decode(sc, p.Connection, connectionType, t)
	if !ok {
		return model.Connection{}, false
	}
	value, _ := marked.UnmarkDeep()
	refuse := func(name, detail string) { t.problems.Add(p.Connection.RangeOf(name, p.At), "Invalid "+name, detail) }
	if kind := value.GetAttr("type"); kind.IsKnown() && cmp.Or(textOf(value, "type"), "ssh") != "ssh" {
		refuse("type", `Reeve connects only with "ssh", which also works for Windows.`)
	}
	if !value.IsWhollyKnown() {
		return model.Connection{}, false
	}
	text := func(name string) string { return textOf(value, name) }
	port := func(name, otherwise string) string {
		number := value.GetAttr(name)
		if number.IsNull() || number.RawEquals(cty.Zero) {
			return otherwise
		}
		if n, accuracy := number.AsBigFloat().Int64(); accuracy != big.Exact || n < 0 || n > 65535 {
			refuse(name, "It must be a whole number from 1 to 65535.")
			return otherwise
		}
		return number.AsBigFloat().Text('f', 0)
	}
	login := func(prefix, defaultPort string, defaults model.Login) model.Login {
		return model.Login{
			Address: net.JoinHostPort(strings.Trim(text(prefix+"host"), "[]"), port(prefix+"port", defaultPort)),
			User:    cmp.Or(text(prefix+"user"), defaults.User), Password: cmp.Or(text(prefix+"password"), defaults.Password),
			PrivateKey: cmp.Or(text(prefix+"private_key"), defaults.PrivateKey), Certificate: cmp.Or(text(prefix+"certificate"), defaults.Certificate),
			HostKey: cmp.Or(text(prefix+"host_key"), defaults.HostKey),
		}
	}

	c := model.Connection{
		Target: login("", "22", model.Login{User: "root"}), NoKeyAgent: value.GetAttr("agent").RawEquals(cty.False),
		KeyAgentIdentity: text("agent_identity"), Secrets: connectionSecrets(marked),
	}
	if text("host") == "" {
		refuse("host", "It must not be empty.")
	}
	if text("bastion_host") != "" {
		c.Bastion = login("bastion_", port("port", "22"), c.Target)
	}
	if host := text("proxy_host"); host != "" {
		proxy := url.URL{Scheme: cmp.Or(text("proxy_scheme"), "http")}
		proxy.Host = net.JoinHostPort(strings.Trim(host, "[]"), port("proxy_port", ""))
		if user := text("proxy_user_name"); user != "" {
			proxy.User = url.UserPassword(user, text("proxy_user_password"))
		}
		if proxy.Scheme != "http" && proxy.Scheme != "https" {
			refuse("proxy_scheme", `It must be "http" or "https".`)
		} else if proxy.Port() == "" {
			refuse("proxy_port", "A proxy needs one.")
		}
		c.Proxy = proxy.String()
	}
	switch text("target_platform") {
	case "", "unix":
		c.ScriptPath = cmp.Or(text("script_path"), "/tmp/terraform_%RAND%.sh")
	case "windows":
		c.ScriptPath, c.Windows = cmp.Or(text("script_path"), "C:/windows/temp/terraform_%RAND%.cmd"), true
	default:
		refuse("target_platform", `It must be "unix" or "windows".`)
	}
	// OpenTofu takes a timeout that it cannot read, such as 300, for the default. Real modules have those.
	var err error
	if c.Timeout, err = time.ParseDuration(text("timeout")); err != nil {
		c.Timeout = 5 * time.Minute
	}
	return c, !t.failed()
}

// connectionSecrets returns the passwords of a connection block, and its other texts that are marked.
func connectionSecrets(block cty.Value) (secrets []string) {
	for _, name := range slices.Sorted(maps.Keys(block.Type().AttributeTypes())) {
		value, marks := block.GetAttr(name).Unmark()
		if value.Type() == cty.String && !value.IsNull() && (len(marks) > 0 || strings.HasSuffix(name, "password")) {
			secrets = append(secrets, value.AsString())
		}
	}
	return secrets
}
