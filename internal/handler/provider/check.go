package provider

import (
	"fmt"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
)

// providerBug reports a broken rule of the protocol. It names places, never values.
func providerBug(format string, args ...any) error {
	return errors.Errorf("the provider %s, which is a bug in the provider", fmt.Sprintf(format, args...))
}

// checkPlan refuses a plan that does not follow the configuration. The legacy SDK cannot keep these rules,
// so its plans are not checked.
func checkPlan(block *model.Block, prior, config, planned cty.Value, at model.Path) error {
	for name, attribute := range block.Attributes {
		if err := checkAttribute(attribute, handler.Part(prior, name), handler.Part(config, name), handler.Part(planned, name), at.Child(name)); err != nil {
			return err
		}
	}
	for name, nested := range block.Blocks {
		n := nest{nested.Nesting, nested.Block}
		if err := n.checkPlan(handler.Part(prior, name), handler.Part(config, name), handler.Part(planned, name), at.Child(name)); err != nil {
			return err
		}
	}
	return nil
}

func checkAttribute(attribute *model.Attribute, prior, config, planned cty.Value, at model.Path) error {
	switch {
	case attribute.WriteOnly:
		if !planned.IsNull() {
			return providerBug("planned to store the write-only %s", at)
		}
	case config.IsNull():
		if !attribute.Computed && !planned.IsNull() {
			return providerBug("planned a value for %s, which is neither set nor computed", at)
		}
	case !prior.IsNull() && handler.Same(prior, planned):
		// The provider holds the prior value to mean the same as the configured one.
	case attribute.Nested != nil:
		return nestOf(attribute).checkPlan(prior, config, planned, at)
	case !follows(config, planned):
		return providerBug("planned another value for %s than the configured one", at)
	}
	return nil
}

// follows reports whether planned is the configured value, with its unknown parts still unknown.
func follows(config, planned cty.Value) bool {
	if config.IsWhollyKnown() {
		return handler.Same(config, planned)
	}
	return !planned.IsWhollyKnown() && checkApplied(config, planned, nil) == nil
}

func (n nest) checkPlan(prior, config, planned cty.Value, at model.Path) error {
	switch {
	case !config.IsKnown():
		return nil
	case !planned.IsKnown():
		return providerBug("planned %s as unknown, though it is configured", at)
	case n.isSingle() && config.IsNull() != planned.IsNull():
		return providerBug("planned to add or drop %s", at)
	case n.isSingle() && !config.IsNull():
		return checkPlan(n.block, prior, config, planned, at)
	case n.isSingle(), n.nesting == model.NestSet && (!config.IsWhollyKnown() || !planned.IsWhollyKnown()):
		return nil // elements with unknown parts may yet turn out equal
	case length(config) != length(planned):
		return providerBug("planned %d of %s, where %d are configured", length(planned), at, length(config))
	case n.nesting == model.NestSet || length(config) == 0:
		return nil
	}
	one := nest{model.NestSingle, n.block}
	for key, object := range config.Elements() {
		step := model.KeyStep(key)
		if err := one.checkPlan(handler.Part(prior, step), object, handler.Part(planned, step), at.Child(step)); err != nil {
			return err
		}
	}
	return nil
}

// checkApplied refuses a result that departs from what was known in the plan.
func checkApplied(planned, actual cty.Value, at model.Path) error {
	ty := planned.Type()
	switch {
	case !planned.IsKnown():
		return nil
	case planned.IsNull() || ty.IsPrimitiveType() || ty.IsSetType() && planned.IsWhollyKnown():
		if handler.Same(planned, actual) {
			return nil
		}
	case !handler.Present(actual) || !actual.CanIterateElements():
	case ty.IsSetType():
		if length(actual) <= length(planned) {
			return nil
		}
	case length(actual) == length(planned):
		for key, element := range planned.Elements() {
			step := model.KeyStep(key)
			if err := checkApplied(element, handler.Part(actual, step), at.Child(step)); err != nil {
				return err
			}
		}
		return nil
	}
	return providerBug("gave %s another value than it had planned", at)
}

func length(value cty.Value) int {
	if value.IsNull() {
		return 0
	}
	return value.LengthInt()
}
