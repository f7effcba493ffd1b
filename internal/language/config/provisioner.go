package config

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// provisioner is a local-exec block.
type provisioner struct {
	body      *body
	onDestroy bool
	mayFail   bool
}

var (
	provisionerHeader = hcl.BlockHeaderSchema{Type: "provisioner", LabelNames: []string{"type"}}
	provisionerSchema = schemaOf([]string{"when", "on_failure"}, "connection")

	localExec = func() *blockType {
		block := &model.Block{Attributes: map[string]*model.Attribute{
			"command":     {Type: cty.String, Required: true},
			"interpreter": {Type: cty.List(cty.String), Optional: true},
			"working_dir": {Type: cty.String, Optional: true},
			"environment": {Type: cty.Map(cty.String), Optional: true},
			"quiet":       {Type: cty.Bool, Optional: true},
		}}
		return &blockType{schema: &model.Schema{Block: block}, spec: specOf(block, nil, ""), required: requiredOf(block)}
	}()
)

func (l *loader) provisioners(blocks hcl.Blocks) []provisioner {
	const instead = "Use host_exec or host_file, with reeve { agent = ... } to choose the machine."
	var list []provisioner
	for _, block := range blocks.OfType("connection") {
		l.unsupported(block.DefRange, "connection blocks", instead)
	}
	for _, block := range blocks.OfType("provisioner") {
		if block.Labels[0] != "local-exec" {
			l.unsupported(block.DefRange, "the "+block.Labels[0]+" provisioner", instead)
			continue
		}
		content, rest, diags := block.Body.PartialContent(provisionerSchema)
		l.problems.take(diags)
		l.provisioners(content.Blocks)
		p := provisioner{
			body:      l.analyseBody(rest, provisionerSchema),
			onDestroy: l.secondKeyword(content.Attributes["when"], "create", "destroy"),
			mayFail:   l.secondKeyword(content.Attributes["on_failure"], "fail", "continue"),
		}
		for _, ref := range p.body.references {
			if p.onDestroy && (!isContextual(ref.root) || ref.name == "each.value") {
				l.problems.add(ref.at, "Invalid reference from destroy provisioner",
					"It may refer only to self, count.index and each.key, since all else may be gone by then.")
			}
		}
		list = append(list, p)
	}
	return list
}

// secondKeyword reports whether an argument is the second of its two keywords.
func (l *loader) secondKeyword(attribute *hcl.Attribute, first, second string) bool {
	if attribute == nil {
		return false
	}
	keyword := hcl.ExprAsKeyword(l.bare(attribute.Expr))
	if keyword != first && keyword != second {
		l.problems.add(attribute.Expr.Range(), "Invalid "+attribute.Name, fmt.Sprintf("It must be %s or %s.", first, second))
	}
	return keyword == second
}

// noteProvisioners makes an instance wait for what its provisioners read.
func (e *Evaluator) noteProvisioners(sc scope, i *Instance, t *trail) {
	for _, p := range sc.owner.resource.provisioners {
		i.OnCreate, i.OnDestroy = i.OnCreate || !p.onDestroy, i.OnDestroy || p.onDestroy
		var own trail
		if sc.self = cty.DynamicVal; e.mode == live {
			e.context(sc, &p.body.reads, &own)
		} else {
			sc.self = e.resourceState(sc.module, sc.owner.name, i.Address, &own)
			e.decode(sc, p.body, localExec, &own)
		}
		t.join(own)
	}
}

// Commands evaluates the provisioners that run when the object at an address, whose
// value is self, has been created or is to be destroyed. A resource whose block is
// gone has those of its removed block, if any.
func (e *Evaluator) Commands(address model.Address, self model.Value, onDestroy bool) ([]model.Command, error) {
	steps := address.Steps()
	sc := scope{module: rootInstance, key: keyOf(steps[len(steps)-1].Key)}
	e.config.along(steps, func(m *module, depth int) bool {
		for _, r := range m.removals {
			if r.covers(steps[depth:]) && len(r.owner.resource.provisioners) > 0 {
				sc.owner = r.owner
				return true
			}
		}
		if s := m.symbols[steps[depth].Name]; s != nil && s.kind == resourceSymbol {
			sc.owner = s
		} else if s != nil {
			sc.module = sc.module.child(s.name, keyOf(steps[depth].Key))
		}
		return false
	})
	if sc.owner == nil || len(sc.owner.resource.provisioners) == 0 {
		return nil, nil
	}
	var err error
	if sc.self, err = codec.DecodeMarked(self); err != nil {
		return nil, err
	}
	var commands []model.Command
	for _, p := range sc.owner.resource.provisioners {
		if p.onDestroy != onDestroy {
			continue
		}
		var t trail
		value, ok := e.decode(sc, p.body, localExec, &t)
		if ok && !value.IsWhollyKnown() {
			t.problems.add(sc.owner.at, "Invalid provisioner", "One of its arguments is unknown.")
		}
		if t.failed() {
			return nil, errors.NewNotValid(nil, t.problems.first())
		}
		commands = append(commands, commandOf(value, p.mayFail))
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

// keyOf undoes instanceKey.key.
func keyOf(key model.Key) instanceKey {
	if key == model.NoKey {
		return instanceKey{}
	}
	inner := string(key[1 : len(key)-1])
	if !strings.HasPrefix(inner, `"`) {
		return instanceKey{byCount, inner}
	}
	literal, _ := hclsyntax.ParseExpression([]byte(inner), "", hcl.InitialPos)
	text, diags := literal.Value(nil)
	if diags.HasErrors() || !text.IsKnown() {
		return instanceKey{shape: unexpanded}
	}
	return instanceKey{byKey, text.AsString()}
}
