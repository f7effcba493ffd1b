package files

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/command"
	"github.com/reeve/reeve/internal/handler/host/resource"
)

const validateTimeout = 5 * time.Minute

var shellSafe = regexp.MustCompile(`^[\w./-]+$`)

// validate runs the command of an argument "validate" on the draft, in dir. The secrets are those texts of
// the draft that must not be shown, should the command print them.
func (d *draft) validate(ctx context.Context, call handler.Call, validate cty.Value, dir string, secrets []string) error {
	words, err := command.Words(validate)
	if err != nil {
		return err
	}
	for _, secret := range secrets {
		call.Log.Conceal(secret)
	}
	if resource.IsSensitive(call, "validate") {
		secrets = append(secrets, resource.StringsAt(validate, nil))
	}
	file, script := d.name, validate.Type() == cty.String
	if script && !shellSafe.MatchString(file) {
		file = "'" + strings.ReplaceAll(file, "'", `'\''`) + "'"
	}
	switch {
	case slices.ContainsFunc(words, func(word string) bool { return strings.Contains(word, "%s") }):
		for i := range words {
			words[i] = strings.ReplaceAll(words[i], "%s", file)
		}
	case script:
		words[len(words)-1] = strings.TrimSpace(words[len(words)-1]) + " " + file
	default:
		words = append(words, file)
	}
	_, err = command.Command{Words: words, Dir: dir, Timeout: validateTimeout, Secrets: secrets}.Run(ctx, call.Log)
	return errors.Annotate(err, "left as it was, because validate did not accept the new content")
}
