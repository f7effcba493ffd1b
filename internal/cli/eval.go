package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/juju/errors"
	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/cli/session"
)

func (a *app) evalCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "eval [EXPRESSION]",
		Short: "Evaluate an expression on what is deployed",
		Long: `Evaluate an expression in the root module of the newest release, as "tofu console"
does, with the objects as they were last read. Secrets are masked. A provider's
function can be called only with arguments that the release itself gives it.

With no EXPRESSION, read one after another from standard input, until "exit" or its end.`,
		Example: `  reeve eval 'aws_instance.web[*].private_ip'
  reeve eval 'cidrsubnet(var.cidr, 8, 3)' --json`,
		RunE: a.connected(func(ctx context.Context, args []string) error {
			if len(args) > 0 {
				return a.evaluate(ctx, args[0])
			}
			return a.evaluateInput(ctx)
		}),
	})
}

func (a *app) evaluate(ctx context.Context, expression string) error {
	response, err := a.Client.Evaluate(ctx, &adminv1.EvaluateRequest{Environment: a.Environment, Expression: expression})
	if err != nil {
		return err
	} else if a.asJSON {
		return a.Print(response.GetJson() + "\n")
	}
	return a.Print(render.Value(response.GetJson()) + "\n")
}

// evaluateInput evaluates the expressions on standard input. On a terminal it prompts, and goes on after a mistake.
func (a *app) evaluateInput(ctx context.Context) error {
	// A read cannot be cancelled, so Ctrl-C must end the process.
	signal.Reset(os.Interrupt, syscall.SIGTERM)
	interactive := session.CanAsk() == nil
	input := bufio.NewReader(os.Stdin)
	for {
		if interactive {
			fmt.Fprint(a.Stderr, "> ")
		}
		expression, end := readExpression(input)
		if expression == "exit" {
			return nil
		}
		if expression != "" {
			if err := a.evaluate(ctx, expression); interactive && errors.Is(err, errors.NotValid) {
				a.Complain(err)
			} else if err != nil {
				return err
			}
		}
		if errors.Is(end, io.EOF) {
			return nil
		} else if end != nil {
			return end
		}
	}
}

// readExpression reads lines until no bracket is open.
func readExpression(input *bufio.Reader) (text string, err error) {
	for {
		line, err := input.ReadString('\n')
		text += line
		open := 0
		tokens, _ := hclsyntax.LexExpression([]byte(text), "", hcl.InitialPos) // the controller reports what is wrong
		for _, token := range tokens {
			switch token.Type {
			case hclsyntax.TokenOParen, hclsyntax.TokenOBrack, hclsyntax.TokenOBrace:
				open++
			case hclsyntax.TokenCParen, hclsyntax.TokenCBrack, hclsyntax.TokenCBrace:
				open--
			}
		}
		if open <= 0 || err != nil {
			return strings.TrimSpace(text), err
		}
	}
}
