// Package folder reads a root module and its variables from the user's disk, uploads its files to a
// controller, and watches it for changes.
package folder

import (
	"cmp"
	"context"
	"maps"
	"os"
	"slices"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/session"
	"github.com/reeve/reeve/internal/fetch"
	"github.com/reeve/reeve/internal/fetch/modules"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/pack"
	"github.com/reeve/reeve/internal/language/vars"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// Folder is a root module as it lay on disk at one moment, with its variables' values.
type Folder struct {
	Bundle    *bundle.Bundle
	Config    *config.Config
	Variables map[string]model.Value
	Warnings  []string
	// Configuration is the bundle's manifest and the variables, as the API takes them.
	Configuration *adminv1.Configuration
}

// Read packs the root module in dir, and reads its variables.
func Read(ctx context.Context, s *session.Session, dir string, flags []vars.Flag) (*Folder, error) {
	f := &Folder{}
	var err error
	f.Bundle, f.Config, err = pack.Folder(ctx, dir, pack.Options{
		VariableFiles: vars.Files(flags),
		Modules: modules.NewFetcher(&fetch.Client{Environ: os.Environ()}, cmp.Or(os.Getenv("REEVE_MODULE_CACHE"), session.UserCache("modules")),
			func(progress string) { s.Say("%s", progress) }),
		Variables: func(types map[string]cty.Type) (_ map[string]model.Value, err error) {
			f.Variables, f.Warnings, err = vars.Read(dir, types, os.Environ(), flags)
			return f.Variables, err
		},
	})
	if err != nil {
		return nil, err
	}
	f.Configuration, err = configurationOf(f.Bundle.Manifest, f.Variables)
	return f, err
}

// VariablesOnly reads the variables for files that the controller already has, as for a rollback. It takes
// the variables' types as the API gives them, in JSON.
func VariablesOnly(s *session.Session, jsonTypes map[string]string, environ []string, flags []vars.Flag) (_ *adminv1.Configuration, err error) {
	types := map[string]cty.Type{}
	for name, jsonType := range jsonTypes {
		types[name] = cty.NilType
		if jsonType != "" {
			if types[name], err = ctyjson.UnmarshalType([]byte(jsonType)); err != nil {
				return nil, errors.Annotatef(err, "the type of the variable %q", name)
			}
		}
	}
	values, warnings, err := vars.Read("", types, environ, flags)
	if err != nil {
		return nil, err
	}
	s.Warn(warnings)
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

// uploadBatch is how many bytes one call carries, unless a fetched module has a larger file.
const uploadBatch = 8 * bundle.PieceSize

// Upload sends the file contents that the session's environment does not have yet.
func (f *Folder) Upload(ctx context.Context, s *session.Session) error {
	for _, file := range f.Bundle.Manifest.Files {
		if large, ok := f.Bundle.Large[file.SHA256]; ok {
			if err := uploadLarge(ctx, s, file.SHA256, large); err != nil {
				return errors.Annotatef(err, "uploading %s", file.Path)
			}
		}
	}
	missing, err := s.Client.FindMissingFiles(ctx, &adminv1.FindMissingFilesRequest{
		Environment: s.Environment, Sha256: slices.Sorted(maps.Keys(f.Bundle.Contents)),
	})
	if err != nil {
		return err
	}
	for sums := missing.GetSha256(); len(sums) > 0; {
		request := &adminv1.UploadFilesRequest{Environment: s.Environment}
		for size := 0; len(sums) > 0; sums = sums[1:] {
			content := f.Bundle.Contents[sums[0]]
			size += len(content)
			if size > uploadBatch && len(request.Contents) > 0 {
				break
			}
			request.Contents = append(request.Contents, content)
		}
		if _, err := s.Client.UploadFiles(ctx, request); err != nil {
			return errors.Annotate(err, "uploading")
		}
	}
	return nil
}

// uploadLarge sends what the controller lacks of a large file, so an upload that was cut off goes on where
// it stopped.
func uploadLarge(ctx context.Context, s *session.Session, sum string, file bundle.Large) error {
	part := &adminv1.FilePart{Sha256: sum, Size: file.Size} // the first only asks
	for {
		response, err := s.Client.UploadFiles(ctx, &adminv1.UploadFilesRequest{Environment: s.Environment, Part: part})
		switch {
		case err != nil:
			return err
		case response.Stored == nil:
			return errors.New("the controller's version of Reeve takes no file in parts; upgrade it")
		case response.GetStored() == file.Size:
			return nil
		}
		part.Offset, part.Data = response.GetStored(), part.GetData()[:0]
		for n := int(part.GetOffset() / bundle.PieceSize); n < bundle.PieceCount(file.Size) && len(part.GetData()) < uploadBatch; n++ {
			piece, err := file.Piece(n)
			if err != nil {
				return err
			}
			part.Data = append(part.Data, piece...)
		}
	}
}
