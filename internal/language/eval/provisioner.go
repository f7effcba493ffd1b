package eval

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// localExec is the type of a local-exec provisioner's body.
var localExec = func() *blockType {
	block := &model.Block{Attributes: map[string]*model.Attribute{
		"command":     {Type: cty.String, Required: true},
		"interpreter": {Type: cty.List(cty.String), Optional: true},
		"working_dir": {Type: cty.String, Optional: true},
		"environment": {Type: cty.Map(cty.String), Optional: true},
		"quiet":       {Type: cty.Bool, Optional: true},
	}}
	return &blockType{schema: &model.Schema{Block: block}, spec: config.BlockSpec(block)}
}()

// addProvisioners notes which kinds of provisioner an instance has, and makes it depend on what they read.
func (e *Evaluator) addProvisioners(sc scope, i *Instance, t *trace) {
	for _, p := range sc.owner.Resource.Provisioners {
		i.OnCreate, i.OnDestroy = i.OnCreate || !p.OnDestroy, i.OnDestroy || p.OnDestroy
		var own trace
		sc.self, sc.provisions = cty.DynamicVal, true
		switch {
		case e.mode == liveMode && e.callsOnAgent(&p.Body.Reads):
			// The calls must have been made when the provisioner is to run, which is also when its problems count.
			sc.self = e.resourceState(sc.module, sc.owner.Name, i.Address, &own)
			e.decode(sc, p.Body, localExec, &own)
			own.problems = nil
		case e.mode == liveMode:
			e.evalContext(sc, &p.Body.Reads, &own)
		default:
			sc.self = e.resourceState(sc.module, sc.owner.Name, i.Address, &own)
			e.decode(sc, p.Body, localExec, &own)
		}
		t.join(own)
	}
}

// Commands evaluates the provisioners that run when the object at an address, whose
// value is self, has been created or is to be destroyed. A resource whose block is
// gone has those of its removed block, if any. Only a Revealer can give those that need ephemeral values.
func (e *Evaluator) Commands(address model.Address, self model.Value, onDestroy bool) ([]model.Command, error) {
	steps := address.Steps()
	sc := scope{module: rootInstance, provisions: true, key: keyOf(steps[len(steps)-1].Key)}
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
		value, ok := e.decode(sc, p.Body, localExec, &t)
		if ok && (!value.IsWhollyKnown() || t.ephemeral && e.revealer == nil) {
			t.problems.Add(sc.owner.At, "Invalid provisioner", "One of its arguments is unknown.")
		}
		if err := t.err(); err != nil {
			return nil, err
		}
		commands = append(commands, commandOf(value, p.MayFail))
	}
	return commands, nil
}

func commandOf(value cty.Value, mayFail bool) model.Command {
	command := model.Command{Sensitive: value.ContainsMarked(), MayFail: mayFail}
	value, _ = value.UnmarkDeep()
	command.Command, command.Quiet = value.GetAttr("command").AsString(), value.GetAttr("quiet").RawEquals(cty.True)
	if dir := value.GetAttr("working_dir"); !dir.IsNull() {
		command.Dir = dir.AsString()
	}
	if words := value.GetAttr("interpreter"); !words.IsNull() {
		for _, word := range words.Elements() {
			if !word.IsNull() {
				command.Interpreter = append(command.Interpreter, word.AsString())
			}
		}
	}
	if environment := value.GetAttr("environment"); !environment.IsNull() {
		command.Environment = map[string]string{}
		for name, text := range environment.Elements() {
			if !text.IsNull() {
				command.Environment[name.AsString()] = text.AsString()
			}
		}
	}
	return command
}
