package files

import (
	"context"
	"os"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/model"
)

var noNumber = cty.NullVal(cty.Number)

func hasSource(value cty.Value) bool { return !value.GetAttr(model.SourceArgument).IsNull() }

// hasSecretContent reports whether the argument that gives a file its content is sensitive.
func hasSecretContent(call handler.Call) bool {
	return resource.IsSensitive(call, "content", "content_base64", model.SourceArgument)
}

// plannedSize returns the size that a file will have, given its planned sha256. Only one with a source has any.
func plannedSize(goal handler.Goal, sum cty.Value) cty.Value {
	switch {
	case !hasSource(goal.Config) || sum.IsNull():
		return noNumber
	case !sum.IsKnown():
		return cty.UnknownVal(cty.Number)
	case goal.Source != nil:
		return cty.NumberIntVal(goal.Source.Files[0].Size)
	}
	return goal.Prior.Value.GetAttr("size")
}

// openSource returns the content of one file of a source. The caller closes it.
func openSource(ctx context.Context, call handler.Call, file model.SourceFile) (*os.File, error) {
	content, err := call.Cache.Open(ctx, file)
	return content, errors.Annotate(err, "reading the source")
}
