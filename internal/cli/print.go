package cli

import (
	"context"
	"io"
	"iter"
	"os"

	"google.golang.org/protobuf/proto"

	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/cli/terminal"
)

// printing is connected for a command whose result is a text. It prints that text only if run succeeds.
func (a *app) printing(run func(ctx context.Context, args []string) (string, error)) runFunc {
	return a.connected(func(ctx context.Context, args []string) error {
		text, err := run(ctx, args)
		if err != nil {
			return err
		}
		return a.Print(text)
	})
}

// showing is connected for a command whose result is one message. It prints that as text or as JSON.
func showing[Message proto.Message](a *app, text func(Message) string, run func(ctx context.Context, args []string) (Message, error)) runFunc {
	return a.connected(func(ctx context.Context, args []string) error {
		message, err := run(ctx, args)
		if err != nil {
			return err
		}
		return a.printMessage(message, render.Plain(text(message)))
	})
}

// collect reads a list, all of it unless limit is above zero.
func collect[Item any](list iter.Seq2[Item, error], limit int) ([]Item, error) {
	var items []Item
	for item, err := range list {
		if err != nil {
			return nil, err
		}
		items = append(items, item)
		if len(items) == limit {
			break
		}
	}
	return items, nil
}

// printList prints a list as a table or as JSON, up to --limit. It prints nothing until it has the whole
// list, so that a failure never leaves a part that looks complete.
func printList[Item proto.Message](a *app, list iter.Seq2[Item, error], table func([]Item) string) error {
	items, err := collect(list, int(a.limit))
	if err != nil {
		return err
	}
	return printItems(a, items, table)
}

// printItems prints items as a table or as JSON.
func printItems[Item proto.Message](a *app, items []Item, table func([]Item) string) error {
	if a.asJSON {
		return render.JSONList(a.Stdout, items)
	}
	return a.Print(table(items))
}

// pageSize returns the size of page that a list of at most limit items needs.
func pageSize(limit uint16) int32 { return int32(min(limit, 1000)) }

// printMessage prints a message under --json, and otherwise its text.
func (a *app) printMessage(message proto.Message, text render.Painted) error {
	if a.asJSON {
		return render.JSON(a.Stdout, message)
	}
	return a.Results.Paint(text)
}

// exactOutput returns standard output for content that must arrive byte for byte in a file or a
// pipe. Only for a terminal are control characters escaped.
func (a *app) exactOutput() io.Writer {
	if terminal.Is(os.Stdout) {
		return a.Stdout
	}
	return os.Stdout
}
