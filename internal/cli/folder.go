package cli

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/juju/errors"
	"github.com/spf13/cobra"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/fetch"
	"github.com/reeve/reeve/internal/fetch/modules"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/vars"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// variableFlag adds to one list for --var and --var-file, because the later one wins.
type variableFlag struct {
	list *[]vars.Flag
	file bool
}

func (f variableFlag) String() string { return "" }
func (f variableFlag) Type() string   { return "string" }

func (f variableFlag) Set(text string) error {
	*f.list = append(*f.list, vars.Flag{File: f.file, Text: text})
	return nil
}

func variableFlags(command *cobra.Command, list *[]vars.Flag) {
	command.Flags().Var(variableFlag{list, false}, "var", "set a variable, as `NAME=VALUE`; may be repeated")
	command.Flags().Var(variableFlag{list, true}, "var-file", "read variables from this `file`; may be repeated")
}

// folder is a root module as it lay on disk at one moment, with its variables' values.
type folder struct {
	bundle    *bundle.Bundle
	config    *config.Config
	variables map[string]model.Value
	warnings  []string
	// message is the same, as the API takes it.
	message *adminv1.Configuration
}

// readFolder packs the root module in dir, and reads its variables.
func (a *app) readFolder(ctx context.Context, dir string, flags []vars.Flag) (*folder, error) {
	f := &folder{}
	var err error
	f.bundle, f.config, err = config.Pack(ctx, dir, config.PackOptions{
		VariableFiles: vars.Files(flags),
		Modules: modules.NewFetcher(&fetch.Client{Environ: os.Environ()}, cmp.Or(os.Getenv("REEVE_MODULE_CACHE"), userCache("modules")),
			func(progress string) { a.say("%s", progress) }),
		Variables: func(types map[string]cty.Type) (_ map[string]model.Value, err error) {
			f.variables, f.warnings, err = vars.Read(dir, types, os.Environ(), flags)
			return f.variables, err
		},
	})
	if err != nil {
		return nil, err
	}
	f.message, err = configurationOf(f.bundle.Manifest, f.variables)
	return f, err
}

// onlyVariables reads the variables for files that the controller already has. It is given their types as the API spells them.
func (a *app) onlyVariables(spelledTypes map[string]string, environ []string, flags []vars.Flag) (_ *adminv1.Configuration, err error) {
	types := map[string]cty.Type{}
	for name, spelled := range spelledTypes {
		if types[name] = cty.NilType; spelled != "" {
			if types[name], err = ctyjson.UnmarshalType([]byte(spelled)); err != nil {
				return nil, errors.Annotatef(err, "the type of the variable %q", name)
			}
		}
	}
	values, warnings, err := vars.Read("", types, environ, flags)
	if err != nil {
		return nil, err
	}
	a.warnAbout(&folder{warnings: warnings})
	return configurationOf(model.Manifest{}, values)
}

func configurationOf(manifest model.Manifest, variables map[string]model.Value) (_ *adminv1.Configuration, err error) {
	message := &adminv1.Configuration{Root: manifest.Root, Variables: map[string]*adminv1.Value{}}
	for _, file := range manifest.Files {
		message.Files = append(message.Files, &adminv1.File{Path: file.Path, Sha256: file.SHA256, Executable: file.Executable})
	}
	for name, value := range variables {
		if message.Variables[name], err = valueMessage(value); err != nil {
			return nil, errors.Annotatef(err, "variable %q", name)
		}
	}
	return message, nil
}

// userCache returns a folder in the user's cache, or "" if there is no home folder.
func userCache(name string) string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "reeve", name)
}

func valueMessage(encoded model.Value) (*adminv1.Value, error) {
	value, err := codec.Decode(encoded)
	if err != nil {
		return nil, err
	}
	ty, err := ctyjson.MarshalType(value.Type())
	if err != nil {
		return nil, errors.Trace(err)
	}
	text, err := ctyjson.Marshal(value, value.Type())
	return &adminv1.Value{Type: string(ty), Json: string(text)}, errors.Trace(err)
}

func (a *app) warnAbout(f *folder) {
	for _, warning := range f.warnings {
		a.say("Warning: %s", warning)
	}
}

// uploadBatch is how many bytes one call carries, unless a single file is larger.
const uploadBatch = 8 << 20

// upload sends the contents that the environment lacks.
func (a *app) upload(ctx context.Context, c *client.Client, f *folder) error {
	missing, err := c.FindMissingFiles(ctx, &adminv1.FindMissingFilesRequest{
		Environment: a.environment, Sha256: slices.Sorted(maps.Keys(f.bundle.Contents)),
	})
	if err != nil {
		return err
	}
	for sums := missing.GetSha256(); len(sums) > 0; {
		request := &adminv1.UploadFilesRequest{Environment: a.environment}
		for size := 0; len(sums) > 0; sums = sums[1:] {
			content := f.bundle.Contents[sums[0]]
			if size += len(content); size > uploadBatch && len(request.Contents) > 0 {
				break
			}
			request.Contents = append(request.Contents, content)
		}
		if _, err := c.UploadFiles(ctx, request); err != nil {
			return errors.Annotate(err, "uploading")
		}
	}
	return nil
}
