package cli

import (
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/folder"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/cli/session"
	"github.com/reeve/reeve/internal/handler/builtin"
	"github.com/reeve/reeve/internal/handler/provider"
	"github.com/reeve/reeve/internal/language/check"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
)

func (a *app) validateCommand() *cobra.Command {
	var providerDirs []string
	command := &cobra.Command{
		Use:   "validate DIR",
		Short: "Check a configuration, and change nothing",
		Long: `Check the module in DIR, which may be a root module or one that others call.
A variable that is given no value counts as unknown, even if it has a default.
It needs no controller: the built-in types are at hand, and the providers in
--provider-dir check their own blocks. For any other provider it asks the
controller for the schema if one answers, and says what it could not check.`,
		Example: `  reeve validate .
  reeve validate ./pki --provider-dir ~/.terraform.d/plugins`,
		RunE: func(command *cobra.Command, args []string) error {
			f, err := folder.Read(command.Context(), a.Session, args[0], a.variables)
			if err != nil {
				return err
			}
			a.Warn(f.Warnings)
			if len(providerDirs) == 0 {
				providerDirs = filepath.SplitList(os.Getenv("REEVE_PROVIDER_DIR"))
			}
			findings, err := a.validate(command.Context(), args[0], f, providerDirs)
			if err != nil {
				return err
			}
			if a.asJSON {
				return render.JSON(a.Stdout, findings)
			}
			fmt.Fprint(a.Stderr, render.Findings(findings))
			if len(findings.GetUncheckedProviders()) > 0 {
				return a.Print("The configuration is valid, as far as it could be checked.\n")
			}
			return a.Print("The configuration is valid.\n")
		},
	}
	a.variableFlags(command)
	providerDirFlag(command, &providerDirs)
	return a.withJSON(command)
}

func (a *app) validate(ctx context.Context, dir string, f *folder.Folder, providerDirs []string) (*adminv1.Findings, error) {
	builds := builtin.Builds()
	var binaries []provider.Binary
	findings := &adminv1.Findings{}
	whyUnchecked := map[string]string{} // by source
	for _, requirement := range f.Config.Requirements() {
		source := string(requirement.Source)
		binary, build, err := findProvider(ctx, providerDirs, requirement)
		switch {
		case err == nil:
			builds[requirement.Source], binaries = build, append(binaries, binary)
		case errors.Is(err, errors.NotFound):
			findings.UncheckedProviders, whyUnchecked[source] = append(findings.UncheckedProviders, source), err.Error()
			if len(providerDirs) == 0 {
				whyUnchecked[source] = "name a folder that has this provider with --provider-dir"
			}
		default:
			return nil, errors.Annotatef(err, "getting the schema of %s", source)
		}
	}
	release := model.Release{Number: 1, Manifest: f.Bundle.Manifest, Variables: f.Variables, Seed: make([]byte, 32), Created: time.Now(), SeesGenerated: true}
	rand.Read(release.Seed)
	inputs := eval.Inputs{Release: release, Builds: builds, Lenient: true}
	report, err := check.Release(f.Config, inputs)
	if err != nil {
		return nil, err
	}
	warnings, err := validateWithProviders(ctx, dir, f.Config, inputs, binaries)
	if err != nil {
		return nil, err
	}
	findings.Notes = slices.Concat(report.Notes, warnings)
	if len(whyUnchecked) == 0 {
		return findings, nil
	}

	remote, err := a.validateRemotely(ctx, f)
	switch {
	case err == nil:
		findings.UncheckedProviders = slices.DeleteFunc(findings.UncheckedProviders, func(source string) bool {
			return !slices.Contains(remote.GetUncheckedProviders(), source)
		})
	case client.Temporary(err):
		findings.Notes = append(findings.Notes, fmt.Sprintf("the controller's schemas could not be used: %v", err))
	case !errors.Is(err, session.ErrNoToken):
		return nil, err
	}
	for _, source := range slices.Sorted(maps.Keys(whyUnchecked)) {
		note := "the blocks of %s are checked only against its schema: %s"
		if slices.Contains(findings.UncheckedProviders, source) {
			note = "the arguments and attributes of %s are not checked: %s"
		}
		findings.Notes = append(findings.Notes, fmt.Sprintf(note, source, whyUnchecked[source]))
	}
	return findings, nil
}

func (a *app) validateRemotely(ctx context.Context, f *folder.Folder) (*adminv1.Findings, error) {
	if _, err := a.Connect(); err != nil {
		return nil, err
	}
	defer a.Client.Close()
	if err := f.Upload(ctx, a.Session); err != nil {
		return nil, err
	}
	checked, err := a.Client.CheckRelease(ctx, &adminv1.CheckReleaseRequest{Environment: a.Environment, Configuration: f.Configuration})
	return checked.GetFindings(), err
}
