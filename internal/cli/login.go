package cli

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/session"
	"github.com/reeve/reeve/internal/cli/terminal"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/system/atomicfile"
)

func (a *app) loginCommand() *cobra.Command {
	var personURL, jobURL, fingerprint string
	command := &cobra.Command{
		Use:   "login [TOKEN]",
		Short: "Save a token for later commands, or get one by single sign-on",
		Long: `Check a user's token with its controller, and save it in ~/.config/reeve/token, in
place of any before it. Without TOKEN it is read from --token-file or from stdin, and
so stays out of the shell's history. --token-file and REEVE_TOKEN still come first.

With --sso you get a token by signing in with a browser, which may be on another
machine. With --job a CI job gets one for the OpenID Connect ID token on its stdin.
Both take the controller's --admin-url.`,
		Example: `  reeve login            # asks for the token, and does not show it
  reeve login < alice.token
  reeve login --sso https://reeve.example.com
  echo "$ID_TOKEN" | reeve login --job https://reeve.example.com`,
		RunE: func(command *cobra.Command, args []string) (err error) {
			var text string
			switch signsIn := personURL+jobURL != ""; {
			case signsIn && (len(args) > 0 || a.TokenFile != "" || personURL != "" && jobURL != ""):
				return help.UsageError(command, "give only one of a token, --sso and --job")
			case !signsIn && fingerprint != "":
				return help.UsageError(command, "--fingerprint goes with --sso or --job")
			case personURL != "":
				text, err = a.signInPerson(command.Context(), personURL, fingerprint)
			case jobURL != "":
				text, err = a.signInJob(command.Context(), jobURL, fingerprint)
			case len(args) > 0 && a.TokenFile != "":
				return help.UsageError(command, "give either TOKEN or --token-file")
			case len(args) > 0:
				if info, err := os.Stat(args[0]); err == nil && !info.IsDir() {
					return errors.Errorf("%s is a file; to read the token in it, run `%s login --token-file %s`",
						args[0], session.ShellWord(a.Program), session.ShellWord(args[0]))
				}
				text = args[0]
			case a.TokenFile != "":
				text, _, err = a.FindToken()
			default:
				text, err = terminal.ReadSecret(command.Context(), "Token: ")
			}
			if err != nil {
				return err
			}
			return a.login(command.Context(), text)
		},
	}
	command.Flags().StringVar(&personURL, "sso", "", "sign in with a browser, to the controller at this `URL`")
	command.Flags().StringVar(&jobURL, "job", "", "sign in as a CI job, to the controller at this `URL`")
	command.Flags().StringVar(&fingerprint, "fingerprint", "", "trust the controllers' own CA at that URL, by the `text` that \"reeve sso set\" printed")
	return command
}

func (a *app) login(ctx context.Context, text string) error {
	path := session.LoginFile()
	if path == "" {
		return errors.New("there is nowhere to save the token, because neither XDG_CONFIG_HOME nor HOME is set")
	}
	token, err := auth.ParseToken(text)
	if err != nil {
		return err
	}
	c, err := client.New(text)
	if err != nil {
		return err
	}
	defer c.Close()
	if _, err := c.ListEnvironments(ctx, &adminv1.ListEnvironmentsRequest{PageSize: 1}); err != nil {
		return errors.Annotate(err, "the token is not saved")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return errors.Annotate(err, "saving the token")
	}
	if err := atomicfile.Write(path, []byte(token.String()+"\n")); err != nil {
		return err
	}
	if os.Getenv("REEVE_TOKEN") != "" {
		a.Say("Warning: REEVE_TOKEN is set, and commands use that one until it is unset.")
	}
	return a.Printf("Logged in to %s. The token is saved in %s.\n", token.Addresses[0], path)
}

func (a *app) logoutCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "logout",
		Short:   "Delete the token that login saved",
		Long:    "Delete the token that login saved. That does not revoke it.",
		Example: "  reeve logout",
		RunE: func(*cobra.Command, []string) error {
			if err := os.Remove(session.LoginFile()); errors.Is(err, fs.ErrNotExist) {
				return a.Print("No token is saved.\n")
			} else if err != nil {
				return err
			}
			return a.Print("Logged out.\n")
		},
	}
}
