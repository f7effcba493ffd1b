package command

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/resource"
)

// Check checks the value of an argument that holds a command.
func Check(command cty.Value) error {
	_, err := Words(command)
	return err
}

// checkProgram checks the argument "command", and those that commandFrom reads.
func checkProgram(c *resource.Checker) {
	if c.Config.GetAttr("command").IsNull() {
		c.Refuse("command", "must be set")
	}
	c.Value("command", Check)
	c.Text("dir", resource.CheckWord)
	c.Text("user", resource.CheckWord)
	for name, value := range variables(c.Config) {
		if name == "" || strings.ContainsAny(name, "=\x00") || resource.CheckNoNUL(value) != nil {
			c.Refuse("environment", "a name must not be empty or contain '=', and nothing may contain a NUL character")
			break
		}
	}
}

// Words returns the program and the arguments of a command, which is given as a list or as a string for
// the shell. A word that is not known yet is returned as "?".
func Words(command cty.Value) ([]string, error) {
	const shape = "must be a string for sh -c, or a list of strings: the program and its arguments"
	var words []string
	switch ty := command.Type(); {
	case !handler.Present(command):
		return nil, errors.New(shape)
	case ty == cty.String:
		if strings.TrimSpace(command.AsString()) != "" {
			words = []string{"/bin/sh", "-c", command.AsString()}
		}
	case ty.IsListType() || ty.IsTupleType():
		for _, element := range command.Elements() {
			word, err := convert.Convert(element, cty.String)
			switch {
			case err != nil || word.IsNull():
				return nil, errors.New(shape)
			case word.IsKnown():
				words = append(words, word.AsString())
			default:
				words = append(words, "?")
			}
		}
	default:
		return nil, errors.New(shape)
	}
	if len(words) == 0 || words[0] == "" {
		return nil, errors.New("must not be empty")
	}
	return words, resource.CheckNoNUL(strings.Join(words, ""))
}

// ArgumentType is the type of an argument that holds a command: a string, or a list of strings.
var ArgumentType = cty.DynamicPseudoType

func parseTimeout(text string) (time.Duration, error) {
	timeout, err := time.ParseDuration(text)
	if err != nil {
		timeout, err = time.ParseDuration(text + "s")
	}
	if err != nil || timeout <= 0 {
		return 0, errors.New(`must be a duration above zero, such as "90s" or "10m", or a number of seconds`)
	}
	return timeout, nil
}

// variables returns the known, non-null entries of environment.
func variables(config cty.Value) map[string]string {
	entries := map[string]string{}
	if environment := config.GetAttr("environment"); handler.Present(environment) {
		for name, value := range environment.Elements() {
			if handler.Present(value) {
				entries[name.AsString()] = value.AsString()
			}
		}
	}
	return entries
}

// commandFrom returns the command in one argument of a configuration, with that one's folder, user,
// environment and secrets.
func commandFrom(call handler.Call, config cty.Value, name, workDir string) (Command, error) {
	words, err := Words(config.GetAttr(name))
	c := Command{Words: words, Dir: within(workDir, resource.Text(config, "dir")), User: resource.Text(config, "user"), Secrets: SecretsOf(call, config)}
	for variable, value := range variables(config) {
		c.Env = append(c.Env, variable+"="+value)
	}
	return c, errors.Annotate(err, name)
}

// SecretsOf returns the texts in the sensitive parts of a configuration.
func SecretsOf(call handler.Call, config cty.Value) (secrets []string) {
	for _, path := range call.Sensitive {
		secrets = append(secrets, resource.StringsAt(config, path))
	}
	return secrets
}

// within returns a path, taking a relative one to start at dir.
func within(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// sameRun reports whether a configuration is known to run the same command, in the same way, as a prior
// state.
func sameRun(prior, config cty.Value) bool {
	if !config.GetAttr("command").IsWhollyKnown() || !config.GetAttr("environment").IsWhollyKnown() {
		return false
	}
	before, _ := Words(prior.GetAttr("command"))
	after, _ := Words(config.GetAttr("command"))
	return slices.Equal(before, after) && maps.Equal(variables(prior), variables(config)) && resource.SameAttributes(prior, config, "dir", "user")
}
