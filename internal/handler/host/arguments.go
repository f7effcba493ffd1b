package host

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
)

var (
	noString      = cty.NullVal(cty.String)
	unknownString = cty.UnknownVal(cty.String)
)

// text returns a string attribute, or "" if it is null or unknown.
func text(object cty.Value, name string) string {
	if value := object.GetAttr(name); handler.Present(value) {
		return value.AsString()
	}
	return ""
}

// foreignString makes a value of a text from the host, which need not be UTF-8.
func foreignString(text string) cty.Value { return cty.StringVal(strings.ToValidUTF8(text, "\uFFFD")) }

func isTrue(object cty.Value, name string) bool {
	return object.GetAttr(name).RawEquals(cty.True)
}

// same reports whether two objects are known to agree on some attributes.
func same(a, b cty.Value, names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !handler.Same(a.GetAttr(name), b.GetAttr(name)) })
}

// isSensitive reports whether any part of the named attributes is.
func isSensitive(call handler.Call, names ...string) bool {
	return slices.ContainsFunc(call.Sensitive, func(path model.Path) bool {
		return len(path) == 0 || slices.Contains(names, path[0])
	})
}

// checker gathers the problems of a configuration, passing over what is not known yet.
type checker struct {
	config   cty.Value
	problems []model.Problem
}

func (c *checker) refuse(attribute, detail string) {
	c.problems = append(c.problems, model.Problem{Attribute: attribute, Detail: detail})
}

func (c *checker) text(name string, check func(string) error) {
	if value := c.config.GetAttr(name); handler.Present(value) {
		if err := check(value.AsString()); err != nil {
			c.refuse(name, err.Error())
		}
	}
}

func (c *checker) command(name string) {
	if value := c.config.GetAttr(name); handler.Present(value) {
		if _, err := commandLine(value); err != nil {
			c.refuse(name, err.Error())
		}
	}
}

// access checks mode, owner and group.
func (c *checker) access() {
	c.text("mode", func(mode string) error {
		if mode == "" {
			return checkWord(mode)
		}
		_, err := parseMode(mode)
		return err
	})
	c.text("owner", checkWord)
	c.text("group", checkWord)
}

// program checks command, and the arguments that settingOf reads.
func (c *checker) program() {
	if c.config.GetAttr("command").IsNull() {
		c.refuse("command", "must be set")
	}
	c.command("command")
	c.text("dir", checkWord)
	c.text("user", checkWord)
	for name, value := range variables(c.config) {
		if name == "" || strings.ContainsAny(name, "=\x00") || checkNoNUL(value) != nil {
			c.refuse("environment", "a name must not be empty or contain '=', and nothing may contain a NUL character")
			break
		}
	}
}

func checkWord(word string) error {
	if word == "" {
		return errors.New("must not be empty")
	}
	return checkNoNUL(word)
}

func checkNoNUL(word string) error {
	if strings.ContainsRune(word, 0) {
		return errors.New("must not contain a NUL character")
	}
	return nil
}

// commandLine returns the words of a command, given as a list or as a string for
// the shell. A word that is not known yet stands as "?".
func commandLine(command cty.Value) ([]string, error) {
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
	return words, checkNoNUL(strings.Join(words, ""))
}

// origin is the private data of a host resource, and the memo of its create.
type origin struct {
	Path string `json:"path,omitempty"` // or the name, of a thing that has no path
	// Created says that Reeve made the thing, and so may remove it.
	Created bool `json:"created,omitempty"`
	// Edited says that the content in a file's state was found on the disk, and not written by Reeve.
	Edited bool `json:"edited,omitempty"`
	// Shared says that a user's namesake group was there first, and so must outlast it.
	Shared bool `json:"shared,omitempty"`
	// Stopped and Disabled say how a service was found. Started and Enabled say that
	// Reeve changed that, and so may undo it.
	Stopped  bool `json:"stopped,omitempty"`
	Disabled bool `json:"disabled,omitempty"`
	Started  bool `json:"started,omitempty"`
	Enabled  bool `json:"enabled,omitempty"`
	// Elsewhere says that Disabled is about a SysV script or the units of an Also= line. Without
	// it, nothing is known of how those were found.
	Elsewhere bool `json:"elsewhere,omitempty"`
	// GuardPassed says that a command's guard has seen its work done. Only then does a guard that
	// fails mean drift: one that never passes would have the command run for ever.
	GuardPassed bool `json:"guard_passed,omitempty"`
	// Secret says that the results were made from sensitive arguments.
	Secret bool `json:"secret,omitempty"`
}

// originOf reads private data. Without any, as for an imported object, Reeve is
// taken to have made nothing.
func originOf(data []byte) origin {
	var o origin
	if json.Unmarshal(data, &o) != nil {
		return origin{}
	}
	return o
}

// originFor decides whether a thing will be Reeve's to remove. What was noted first
// holds: after a cut-off create, the thing that is found is Reeve's own.
func originFor(goal handler.Goal, fresh origin) origin {
	if isAbsent(goal.Config) {
		return origin{}
	}
	for _, earlier := range [][]byte{goal.Prior.Private, goal.Memo, goal.Vanished} {
		if from := originOf(earlier); from.Path == fresh.Path {
			return from
		}
	}
	return fresh
}

func (o origin) bytes() []byte {
	data, _ := json.Marshal(o) // strings and booleans always encode
	return data
}
