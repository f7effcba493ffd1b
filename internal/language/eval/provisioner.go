package eval

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// provisionerTypes holds the types of the provisioners' bodies.
var provisionerTypes = map[string]*blockType{
	model.LocalExec: flatBlock("command", map[string]cty.Type{
		"command": cty.String, "interpreter": cty.List(cty.String), "working_dir": cty.String, "environment": cty.Map(cty.String), "quiet": cty.Bool,
	}),
	model.RemoteExec: flatBlock("", map[string]cty.Type{"inline": cty.List(cty.String), "script": cty.String, "scripts": cty.List(cty.String)}),
	model.FileUpload: flatBlock("destination", map[string]cty.Type{"source": cty.String, "content": cty.String, "destination": cty.String}),
}

// flatBlock returns the type of a body that has only arguments, of which at most one is required.
func flatBlock(required string, arguments map[string]cty.Type) *blockType {
	block := &model.Block{Attributes: map[string]*model.Attribute{}}
	for name, ty := range arguments {
		block.Attributes[name] = &model.Attribute{Type: ty, Required: name == required, Optional: name != required}
	}
	return &blockType{schema: &model.Schema{Block: block}, spec: config.BlockSpec(block)}
}

// addProvisioners notes which kinds of provisioner an instance has, and makes it depend on what they read.
func (e *Evaluator) addProvisioners(sc scope, i *Instance, t *trace) {
	for _, p := range sc.owner.Resource.Provisioners {
		i.OnCreate, i.OnDestroy = i.OnCreate || !p.OnDestroy, i.OnDestroy || p.OnDestroy
		var own trace
		sc.self, sc.provisions = cty.DynamicVal, true
		switch {
		case e.mode != liveMode:
			sc.self = e.resourceState(sc.module, sc.owner.Name, i.Address, &own)
			e.provisioner(sc, p, &own)
		case slices.ContainsFunc(p.Bodies(), func(b *config.Body) bool { return e.callsOnAgent(&b.Reads) }):
			// The calls must have been made when the provisioner is to run, which is also when its problems count.
			sc.self = e.resourceState(sc.module, sc.owner.Name, i.Address, &own)
			e.provisioner(sc, p, &own)
			own.problems = nil
		default:
			for _, body := range p.Bodies() {
				e.evalContext(sc, &body.Reads, &own)
			}
		}
		t.join(own)
	}
}

// ownBlock returns the instances of a provisioner's own repeated block that the paths begin with.
func (e *Evaluator) ownBlock(sc scope, paths [][]config.Step, t *trace) cty.Value {
	instances := map[string]cty.Value{}
	for _, path := range paths {
		key, ok := e.stepKey(sc, path[0], t)
		if !ok || sc.key.shape == config.Unexpanded {
			return cty.DynamicVal
		}
		if key == sc.key.text {
			instances[key] = sc.self
		} else if at, how := e.descend(cell{kind: valueCell, module: sc.module, name: sc.owner.Name}, key, t); how == present {
			instances[key] = e.readValue(at, t)
		}
	}
	return cty.ObjectVal(instances)
}

// provisioner evaluates one provisioner. It returns false if that has a problem, or is not wholly known.
func (e *Evaluator) provisioner(sc scope, p config.Provisioner, t *trace) (model.Command, bool) {
	value, ok := e.decode(sc, p.Body, provisionerTypes[p.Type], t)
	if !ok {
		return model.Command{}, false
	}
	command := model.Command{Sensitive: value.ContainsMarked(), MayFail: p.MayFail}
	value, _ = value.UnmarkDeep()
	if p.Type != model.LocalExec {
		command.Remote = e.remote(sc, p, value, t)
		return command, command.Remote != nil
	}
	if !value.IsWhollyKnown() {
		return command, false
	}
	command.Command, command.Dir, command.Quiet = textOf(value, "command"), textOf(value, "working_dir"), value.GetAttr("quiet").RawEquals(cty.True)
	command.Interpreter = textsOf(value, "interpreter")
	if environment := value.GetAttr("environment"); !environment.IsNull() {
		command.Environment = map[string]string{}
		for name, text := range environment.Elements() {
			if !text.IsNull() {
				command.Environment[name.AsString()] = text.AsString()
			}
		}
	}
	return command, true
}

// Commands evaluates the provisioners that run when the object at an address, whose
// value is self, has been created or is to be destroyed. A resource whose block is
// gone has those of its removed block, if any. Only a Revealer can give those that need ephemeral values.
func (e *Evaluator) Commands(address model.Address, self model.Value, onDestroy bool) ([]model.Command, error) {
	sc := e.scopeAt(address)
	sc.provisions = true
	if sc.owner == nil || len(sc.owner.Resource.Provisioners) == 0 {
		return nil, nil
	}
	var err error
	if sc.self, err = codec.DecodeMarked(self); err != nil {
		return nil, err
	}
	var commands []model.Command
	for _, p := range sc.owner.Resource.Provisioners {
		if p.OnDestroy != onDestroy {
			continue
		}
		var t trace
		command, known := e.provisioner(sc, p, &t)
		if !t.failed() && (!known || t.ephemeral && e.revealer == nil) {
			t.problems.Add(sc.owner.At, "Invalid provisioner", "One of its arguments is unknown.")
		}
		if err := t.err(); err != nil {
			return nil, err
		}
		commands = append(commands, command)
	}
	return commands, nil
}

// scopeAt returns the scope of the instance at an address. Its owner is the resource block, or a removed block
// that covers it and has provisioners, or else nil.
func (e *Evaluator) scopeAt(address model.Address) scope {
	steps := address.Steps()
	sc := scope{module: rootInstance, key: keyOf(steps[len(steps)-1].Key)}
	e.config.WalkAddress(steps, func(m *config.Module, depth int) bool {
		for _, r := range m.Removals {
			if r.Covers(steps[depth:]) && len(r.Owner.Resource.Provisioners) > 0 {
				sc.owner = r.Owner
				return true
			}
		}
		if s := m.Symbols[steps[depth].Name]; s != nil && s.Kind == config.ResourceSymbol {
			sc.owner = s
		} else if s != nil {
			sc.module = sc.module.child(s.Name, keyOf(steps[depth].Key))
		}
		return false
	})
	return sc
}

// textOf returns a string attribute of a known, unmarked object, or "" if that is null.
func textOf(object cty.Value, name string) string {
	if value := object.GetAttr(name); !value.IsNull() {
		return value.AsString()
	}
	return ""
}

// textsOf is textOf for a list. It leaves out the nulls.
func textsOf(object cty.Value, name string) (texts []string) {
	if list := object.GetAttr(name); !list.IsNull() {
		for _, text := range list.Elements() {
			if !text.IsNull() {
				texts = append(texts, text.AsString())
			}
		}
	}
	return texts
}
