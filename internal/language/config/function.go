package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/reeve/reeve/internal/language/funcs"
	"github.com/reeve/reeve/internal/language/problem"
	"github.com/reeve/reeve/internal/model"
)

const providerPrefix = "provider::"

// IsProviderFunction reports whether a function's name is that of a provider's.
func IsProviderFunction(name string) bool { return strings.HasPrefix(name, providerPrefix) }

// ProviderFunction takes apart a name such as provider::aws::arn_parse. An alias may stand before the last
// part, and makes no difference. It returns no source if the module requires no such provider.
func (m *Module) ProviderFunction(name string) (source model.ProviderSource, function string) {
	parts := strings.Split(strings.TrimPrefix(name, providerPrefix), "::")
	if len(parts) != 2 && len(parts) != 3 {
		return "", ""
	}
	return m.providers[parts[0]].source, parts[len(parts)-1]
}

var knownFunctions = sync.OnceValue(func() map[string]function.Function { return funcs.Table(funcs.Env{}) })

// checkCall checks that a function exists, as far as that shows without a provider's schema.
func (l *loader) checkCall(call *hclsyntax.FunctionCallExpr, m *Module) {
	if !IsProviderFunction(call.Name) {
		if _, ok := knownFunctions()[call.Name]; !ok {
			l.problems.Add(call.NameRange, "Call to unknown function", fmt.Sprintf("There is no function named %q.%s",
				call.Name, problem.Suggest(call.Name, slices.Collect(maps.Keys(knownFunctions())))))
		}
		return
	}
	source, _ := m.ProviderFunction(call.Name)
	if source == "" {
		l.problems.Add(call.NameRange, "Unknown function provider", "Write provider::NAME::FUNCTION, with a NAME from this module's required_providers.")
		return
	}
	l.constrain(source, "")
}
