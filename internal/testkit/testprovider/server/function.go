package main

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/function"
)

func (*testProvider) Functions(context.Context) []func() function.Function {
	return []func() function.Function{func() function.Function { return shout{} }}
}

// shout is the function shout(separator, words...), which joins the words in capitals. It refuses one with a space.
type shout struct{}

func (shout) Metadata(_ context.Context, _ function.MetadataRequest, response *function.MetadataResponse) {
	response.Name = "shout"
}

func (shout) Definition(_ context.Context, _ function.DefinitionRequest, response *function.DefinitionResponse) {
	response.Definition = function.Definition{
		Parameters:        []function.Parameter{function.StringParameter{Name: "separator"}},
		VariadicParameter: function.StringParameter{Name: "words"},
		Return:            function.StringReturn{},
	}
}

func (shout) Run(ctx context.Context, request function.RunRequest, response *function.RunResponse) {
	var separator string
	var words []string
	if response.Error = request.Arguments.Get(ctx, &separator, &words); response.Error != nil {
		return
	}
	for _, word := range words {
		if strings.Contains(word, " ") {
			response.Error = function.NewFuncError("'" + word + "' is more than one word")
			return
		}
	}
	response.Error = response.Result.Set(ctx, strings.ToUpper(strings.Join(words, separator)))
}
