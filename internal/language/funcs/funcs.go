// Package funcs is the language's library: every built-in function of OpenTofu 1.11,
// under its own name and with the prefix "core::".
//
// A result depends only on the arguments and the release, never on the machine that
// evaluates it. So these differ from OpenTofu's:
//
//   - File functions read only Env.Files, unless Env.OnAgent is set. They refuse a path outside it, and
//     fileexists and fileset a place outside the root module's folder that was not
//     searched: to answer that nothing is there could destroy what those files declare.
//   - timestamp and plantimestamp give Env.Now.
//   - uuid and bcrypt draw their randomness from the caller, through a Seeder. So do
//     templatefile and templatestring, whose templates may call them. The forms in
//     Table have no randomness: there, what would be random is unknown.
//   - abspath starts from Env.Cwd. Without a Folder it only cleans a path.
//   - pathexpand takes ~ for an agent's home folder. Without Env.OnAgent it refuses that.
//   - bcrypt's cost and base64gunzip's result are bounded, as a controller is shared.
//
// No error quotes an argument that is marked as sensitive.
package funcs

import (
	"io/fs"
	"maps"
	"strings"
	"time"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/guard"
)

const corePrefix = "core::"

// Env is what functions may know about a release.
type Env struct {
	Files fs.FS     // nil stands for no files
	Root  string    // the root module's folder in Files, where relative paths start
	Now   time.Time // when the release was made
	// Folder is where Root was on the machine that made the release, if that was recorded.
	Folder string
	// Searched lists paths outside Root, relative to it, where files were looked for when the release was
	// made. At and below them, Files has whatever there was. Anywhere else outside Root, a file that Files
	// lacks may well have existed.
	Searched []string
	// LeftOut lists the private files that were there and that Files lacks.
	LeftOut bundle.LeftOut
	// OnAgent, if set, returns what OnDisk gives on an agent, or an unknown value until that has answered. It is
	// asked about ~, about the absolute paths that lie outside the release, and for CwdCall.
	OnAgent func(name string, args []cty.Value) (cty.Value, error)
	// Generated has it asked about the other paths too, since the agent's work folder may have newer files than
	// Files. With PrefersRelease, that is so only for a file that Files lacks.
	Generated, PrefersRelease bool
	// Meter, if set, is the one that the calls are evaluated under, so that templates
	// count with what renders them. Then the functions are not safe for concurrent use.
	Meter *guard.Meter
}

// Table returns all functions by name. The caller owns the map. Without a Meter the
// functions are safe for concurrent use.
func Table(env Env) map[string]function.Function {
	table := maps.Clone(pure)
	for name := range bindings {
		table[name], _ = scope{Env: env}.function(name)
		table[corePrefix+name] = table[name]
	}
	return table
}

// Function returns one of Table's, which is much cheaper than making them all.
func (e Env) Function(name string) (function.Function, bool) { return scope{Env: e}.function(name) }

// Seeded returns uuid, bcrypt, templatefile or templatestring, with or without the
// prefix "core::", and reports false for any other name. The function calls next once
// for each random result, in the order of evaluation, and only while it is being
// called. Making one is cheap.
func (e Env) Seeded(name string, next func() [32]byte) (function.Function, bool) {
	if !IsSeeded(name) {
		return function.Function{}, false
	}
	return scope{Env: e, next: next}.function(name)
}

// IsSeeded reports whether Env.Seeded has a function of this name.
func IsSeeded(name string) bool { return needsOf(name)&needsSeed != 0 }

// DependsOnRelease reports whether a function can give another result for the same
// arguments in another release: it is seeded, tells the time, reads files or
// knows the folder.
func DependsOnRelease(name string) bool { return needsOf(name) != 0 }

// MayAskAgent reports whether a function uses Env.OnAgent.
func MayAskAgent(name string) bool {
	return needsOf(name)&(needsFiles|needsHome|needsFolder) != 0
}

// ReadsFiles reports whether a function's first argument is a path in Env.Files: a
// folder for fileset, and otherwise a file. It is false for templatestring, though
// its template may call such a function.
func ReadsFiles(name string) bool { return needsOf(name)&needsFiles != 0 }

func needsOf(name string) needs { return bindings[strings.TrimPrefix(name, corePrefix)].needs }

// scope is everything but its arguments that a call can depend on.
type scope struct {
	Env
	next  func() [32]byte // nil if there is no randomness
	depth int             // how many templates are being rendered around the call
}

// function returns a function by name, and makes it if it depends on the release.
func (s scope) function(name string) (function.Function, bool) {
	if b, ok := bindings[strings.TrimPrefix(name, corePrefix)]; ok {
		if s.OnAgent != nil && b.needs == needsFiles {
			return s.agentFunc(strings.TrimPrefix(name, corePrefix), b.make(s)), true
		}
		return b.make(s), true
	}
	f, ok := pure[name]
	return f, ok
}
