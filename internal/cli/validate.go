package cli

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/handler/builtin"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/vars"
	"github.com/reeve/reeve/internal/model"
)

func (a *app) validateCommand() *cobra.Command {
	var variables []vars.Flag
	var providerDirs []string
	var asJSON bool
	command := &cobra.Command{
		Use:   "validate DIR",
		Short: "Check a configuration, and change nothing",
		Long: `Check the root module in DIR as a release would be checked, except that a
variable may be left without a value. It needs no controller: the built-in
schemas are at hand, and a provider's comes from --provider-dir. For any other
provider it asks the controller if one answers, and says what it could not check.`,
		Example: `  reeve validate .
  reeve validate ./pki --provider-dir ~/.terraform.d/plugins`,
		Args: asInUse,
		RunE: func(command *cobra.Command, args []string) error {
			f, err := a.readFolder(command.Context(), args[0], variables)
			if err != nil {
				return err
			}
			a.warnAbout(f)
			if len(providerDirs) == 0 {
				providerDirs = filepath.SplitList(os.Getenv("REEVE_PROVIDER_DIR"))
			}
			findings, err := a.validate(command.Context(), f, providerDirs)
			if err != nil {
				return err
			}
			if asJSON {
				return render.JSON(a.stdout, findings)
			}
			fmt.Fprint(a.stderr, render.Findings(findings))
			if len(findings.GetUncheckedProviders()) > 0 {
				return a.print("The configuration is valid, as far as it could be checked.\n")
			}
			return a.print("The configuration is valid.\n")
		},
	}
	variableFlags(command, &variables)
	providerDirFlag(command, &providerDirs)
	jsonFlag(command, &asJSON)
	return command
}

func (a *app) validate(ctx context.Context, f *folder, providerDirs []string) (*adminv1.Findings, error) {
	builds := builtin.Builds()
	findings := &adminv1.Findings{}
	lacking := map[string]string{} // why, by source
	for _, requirement := range f.config.Requirements() {
		source := string(requirement.Source)
		build, err := describeProvider(ctx, providerDirs, requirement)
		switch {
		case err == nil:
			builds[requirement.Source] = build
		case errors.Is(err, errors.NotFound):
			findings.UncheckedProviders, lacking[source] = append(findings.UncheckedProviders, source), err.Error()
			if len(providerDirs) == 0 {
				lacking[source] = "name a folder that has this provider with --provider-dir"
			}
		default:
			return nil, errors.Annotatef(err, "getting the schema of %s", source)
		}
	}
	release := model.Release{Number: 1, Manifest: f.bundle.Manifest, Variables: f.variables, Seed: make([]byte, 32), Created: time.Now()}
	rand.Read(release.Seed)
	report, err := config.Check(f.config, config.Inputs{
		Release: release, Builds: builds, Lenient: true,
	})
	if err != nil {
		return nil, err
	}
	findings.Notes = report.Notes
	if len(lacking) == 0 {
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
	case !errors.Is(err, errNoToken):
		return nil, err
	}
	for _, source := range findings.UncheckedProviders {
		findings.Notes = append(findings.Notes, fmt.Sprintf("the arguments and attributes of %s are not checked: %s", source, lacking[source]))
	}
	return findings, nil
}

func (a *app) validateRemotely(ctx context.Context, f *folder) (*adminv1.Findings, error) {
	c, _, err := a.connect()
	if err != nil {
		return nil, err
	}
	defer c.Close()
	if err := a.upload(ctx, c, f); err != nil {
		return nil, err
	}
	checked, err := c.CheckRelease(ctx, &adminv1.CheckReleaseRequest{Environment: a.environment, Configuration: f.message})
	return checked.GetFindings(), err
}
