package eval

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/funcs"
	"github.com/reeve/reeve/internal/language/problem"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// functionsFor returns the functions for expressions that make the given calls. Those that an agent must work
// out add what they wait for to t.
func (e *Evaluator) functionsFor(sc scope, r *config.Reads, t *trace) map[string]function.Function {
	if !e.callsOnAgent(r) {
		return e.functions
	}
	library, table := e.libraryFor(r, t), make(map[string]function.Function, len(r.Calls))
	for _, call := range r.Calls {
		if config.IsProviderFunction(call.Name) {
			table[call.Name] = e.providerFunction(sc.owner.Module, call, t)
		} else if builtIn, ok := library.Function(call.Name); ok {
			table[call.Name] = builtIn
		}
	}
	return table
}

func (e *Evaluator) callsOnAgent(r *config.Reads) bool {
	return e.looksAtAgent(r) || slices.ContainsFunc(r.Calls, func(call *hclsyntax.FunctionCallExpr) bool { return config.IsProviderFunction(call.Name) })
}

func (e *Evaluator) looksAtAgent(r *config.Reads) bool {
	return r.MayAskAgent && e.inputs.Release.SeesGenerated
}

// libraryFor returns what the built-in functions may know, for expressions that make the given calls.
func (e *Evaluator) libraryFor(r *config.Reads, t *trace) funcs.Env {
	library := e.library
	if e.looksAtAgent(r) {
		library.Generated, library.PrefersRelease = len(r.Generators) > 0, e.mode != liveMode
		library.OnAgent = func(name string, arguments []cty.Value) (cty.Value, error) {
			if name == funcs.CwdCall && e.mode != liveMode {
				return cty.StringVal(library.Folder), nil // the real one ends in this
			}
			c := call{source: model.HostProvider, name: name, arguments: arguments}
			if funcs.ReadsFiles(name) {
				c.after = r.Generators
			}
			return e.callOnAgent(c, t)
		}
	}
	return library
}

// cwd returns path.cwd.
func (e *Evaluator) cwd(sc scope, t *trace) cty.Value {
	cwd, err := e.libraryFor(&config.Reads{MayAskAgent: true}, t).Cwd()
	if err != nil {
		t.problems.Add(sc.owner.At, "No value for path.cwd", err.Error()+".")
		return cty.UnknownVal(cty.String)
	}
	return cwd
}

// providerFunction returns the function that a call names. If there is none, it adds a problem.
func (e *Evaluator) providerFunction(m *config.Module, at *hclsyntax.FunctionCallExpr, t *trace) function.Function {
	source, name := m.ProviderFunction(at.Name)
	if f, ok := funcs.Terraform[name]; ok && source == model.TerraformProvider {
		return f
	}
	schema := e.blockType(source, "").build.Schema
	// Without a schema it takes any arguments. Its data source then has the schema asked for.
	signature := &model.Function{Variadic: &model.Parameter{Type: cty.DynamicPseudoType, AllowNull: true}, Result: cty.DynamicPseudoType}
	if schema != nil && schema.Functions[name] != nil {
		signature = schema.Functions[name]
	} else if schema != nil || source.IsBuiltIn() {
		names := slices.Collect(maps.Keys(funcs.Terraform))
		if !source.IsBuiltIn() {
			names = slices.Collect(maps.Keys(schema.Functions))
		}
		t.problems.Add(at.NameRange, "Call to unknown function", fmt.Sprintf("%s has no function %q.%s", source, name, problem.Suggest(name, names)))
	}
	spec := &function.Spec{Type: function.StaticReturnType(signature.Result)}
	spec.Impl = func(arguments []cty.Value, result cty.Type) (cty.Value, error) {
		value := cty.DynamicVal
		if all := cty.TupleVal(arguments); all.IsWhollyKnown() || len(codec.EphemeralPaths(all)) > 0 {
			var err error
			if value, err = e.callOnAgent(call{source: source, name: name, arguments: arguments}, t); err != nil {
				return cty.NilVal, err
			}
		}
		if !value.IsKnown() {
			_, marks := cty.TupleVal(arguments).UnmarkDeep()
			return cty.UnknownVal(result).WithMarks(marks), nil
		}
		return value, nil
	}
	for _, p := range signature.Parameters {
		spec.Params = append(spec.Params, parameterOf(p))
	}
	if signature.Variadic != nil {
		spec.VarParam = new(parameterOf(*signature.Variadic))
	}
	return function.New(spec)
}

func parameterOf(p model.Parameter) function.Parameter {
	return function.Parameter{Name: p.Name, Type: p.Type, AllowNull: p.AllowNull, AllowUnknown: true, AllowDynamicType: true, AllowMarked: true}
}
