package main

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	stderrors "errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

const (
	valueRow   = "Relation: a changed value"
	requestRow = "Relation: a changed request and its reply"

	fewConsumers = 10
	// mostSlowdown is the most by which many consumers may multiply the time of one consumer's change.
	mostSlowdown    = 2
	relationTimeout = 10 * time.Minute
)

// relationSite is an offer on one controller, and its consumers on another: the one that is
// timed, and many others in the environment "crowd".
type relationSite struct {
	offering, consuming *client.Client
	dir                 string
}

func runRelations(ctx context.Context, o options, stdout, progress io.Writer) error {
	if !o.relations || ctx.Err() != nil {
		return ctx.Err()
	}
	var results []timings
	err := withRelationSite(ctx, o, func(t relationSite) error {
		row := func(name string, change func(int) (time.Duration, error)) error {
			fmt.Fprintf(progress, "%s, %d times\n", name, o.changes)
			result := timings{name: name}
			for range o.changes {
				time.Sleep(pauseBetweenRuns)
				took, err := change(len(results)*o.changes + len(result.times) + 1)
				if err != nil {
					return errors.Annotate(err, name)
				}
				result.times = append(result.times, took)
			}
			results = append(results, result)
			return nil
		}
		err := row(valueRow, func(n int) (time.Duration, error) {
			return t.timeRelease(ctx, t.offering, "platform", t.offer(n), "data", fmt.Sprint(n))
		})
		if err != nil {
			return err
		}
		for _, consumers := range []int{min(fewConsumers, o.resources), o.resources} {
			if err := t.addConsumers(ctx, consumers-1); err != nil {
				return err
			}
			err := row(fmt.Sprintf("%s, among %d consumers", requestRow, consumers), func(n int) (time.Duration, error) {
				return t.timeRelease(ctx, t.consuming, "one", t.consumer(n), "reply", fmt.Sprint(n))
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	var text strings.Builder
	fmt.Fprintf(&text, "\nTwo controllers; %d changes in each row.\n\n", o.changes)
	text.WriteString("| Row | Median | 99th percentile | Slowest |\n| --- | ---: | ---: | ---: |\n")
	for _, r := range results {
		fmt.Fprintf(&text, "| %s | %s | %s | %s |\n", r.name, show(median(r.times)), show(percentile(r.times, 99)), show(slices.Max(r.times)))
	}
	if _, err := io.WriteString(stdout, text.String()); err != nil {
		return errors.Trace(err)
	}
	if ratio := float64(median(results[2].times)) / float64(median(results[1].times)); o.resources == standardSize && ratio > mostSlowdown {
		return errors.Errorf("%s: it takes %.1f times as long as among %d, and may take %d", results[2].name, ratio, fewConsumers, mostSlowdown)
	}
	return nil
}

func withRelationSite(ctx context.Context, o options, use func(relationSite) error) (err error) {
	var t relationSite
	if t.dir, err = os.MkdirTemp(o.work, "bench"); err != nil {
		return errors.Trace(err)
	}
	defer func() { err = stderrors.Join(err, os.RemoveAll(t.dir)) }()
	return withController(ctx, o, filepath.Join(t.dir, "offering"), func(offering *client.Client) error {
		return withController(ctx, o, filepath.Join(t.dir, "consuming"), func(consuming *client.Client) error {
			t.offering, t.consuming = offering, consuming
			if err := t.begin(ctx); err != nil {
				return errors.Annotate(err, "setting up an offer")
			}
			return use(t)
		})
	})
}

func withController(ctx context.Context, o options, dir string, use func(*client.Client) error) (err error) {
	_, stop, err := newReeve(ctx, o, dir)
	if err != nil {
		return err
	}
	defer func() { err = stderrors.Join(err, stop()) }()
	token, err := os.ReadFile(filepath.Join(dir, "data", "admin.token"))
	if err != nil {
		return errors.Trace(err)
	}
	c, err := client.New(string(token))
	if err != nil {
		return err
	}
	defer c.Close()
	return use(c)
}

func (t relationSite) offer(data int) string {
	return fmt.Sprintf(`
offer "db" {
  data         = "%d"
  request_type = string
  replies      = { for key, file in host_file.share : key => file.content }
}
resource "host_file" "share" {
  for_each = offer.db.requests
  path     = "%s/shares/${each.key}"
  content  = each.value
}`, data, t.dir)
}

func (t relationSite) consumer(request int) string {
	return fmt.Sprintf(`
relation "db" {
  offer   = "platform.db"
  request = "%d"
}
resource "host_file" "data" {
  path    = "%s/data"
  content = relation.db.data
}
resource "host_file" "reply" {
  path    = "%[2]s/reply"
  content = relation.db.reply
}`, request, t.dir)
}

func (t relationSite) begin(ctx context.Context) error {
	if _, err := t.offering.CreateEnvironment(ctx, &adminv1.CreateEnvironmentRequest{Environment: "platform"}); err != nil {
		return err
	}
	if err := deploy(ctx, t.offering, "platform", t.offer(0)); err != nil {
		return err
	}
	for _, name := range []string{"one", "crowd"} {
		if _, err := t.consuming.CreateEnvironment(ctx, &adminv1.CreateEnvironmentRequest{Environment: name}); err != nil {
			return err
		}
		made, err := t.offering.CreateOfferToken(ctx, &adminv1.CreateOfferTokenRequest{Environment: "platform", Offer: "db", Consumer: name})
		if err != nil {
			return err
		}
		if _, err := t.consuming.AcceptOffer(ctx, &adminv1.AcceptOfferRequest{Environment: name, Token: made.GetToken()}); err != nil {
			return err
		}
	}
	return deploy(ctx, t.consuming, "one", t.consumer(0))
}

// addConsumers returns once the crowd has so many relations, each with its own connection and its reply.
func (t relationSite) addConsumers(ctx context.Context, size int) error {
	var module strings.Builder
	var replies []string
	for i := range size {
		fmt.Fprintf(&module, "relation \"r%d\" {\n  offer   = \"platform.db\"\n  request = \"x\"\n}\n", i)
		replies = append(replies, fmt.Sprintf("relation.r%d.reply", i))
	}
	fmt.Fprintf(&module, "resource \"host_file\" \"all\" {\n  path    = \"%s/crowd\"\n  content = join(\"\", [%s])\n}\n", t.dir, strings.Join(replies, ", "))
	if err := deploy(ctx, t.consuming, "crowd", module.String()); err != nil {
		return errors.Annotate(err, "gathering consumers")
	}
	return t.await(ctx, "crowd", strings.Repeat("x", size))
}

// upload returns the request that releases a module.
func upload(ctx context.Context, c *client.Client, environment, module string) (*adminv1.CreateReleaseRequest, error) {
	_, err := c.UploadFiles(ctx, &adminv1.UploadFilesRequest{Environment: environment, Contents: [][]byte{[]byte(module)}})
	sum := sha256.Sum256([]byte(module))
	return &adminv1.CreateReleaseRequest{Environment: environment, Configuration: &adminv1.Configuration{
		Root: ".", Files: []*adminv1.File{{Path: "main.tf", Sha256: hex.EncodeToString(sum[:])}},
	}}, err
}

func deploy(ctx context.Context, c *client.Client, environment, module string) error {
	ctx, cancel := context.WithTimeout(ctx, relationTimeout)
	defer cancel()
	request, err := upload(ctx, c, environment, module)
	if err == nil {
		_, err = c.CreateRelease(ctx, request)
	}
	if err == nil {
		_, err = c.Wait(ctx, &adminv1.WaitRequest{Environment: environment})
	}
	return err
}

// timeRelease returns how long it takes from the call that makes a release until a file has some content.
func (t relationSite) timeRelease(ctx context.Context, c *client.Client, environment, module, file, want string) (time.Duration, error) {
	request, err := upload(ctx, c, environment, module)
	if err != nil {
		return 0, err
	}
	start := time.Now()
	if _, err := c.CreateRelease(ctx, request); err != nil {
		return 0, err
	}
	err = t.await(ctx, file, want)
	return time.Since(start), err
}

func (t relationSite) await(ctx context.Context, file, want string) error {
	for start := time.Now(); ctx.Err() == nil; time.Sleep(pollInterval) {
		if content, err := os.ReadFile(filepath.Join(t.dir, file)); err == nil && string(content) == want {
			return nil
		} else if time.Since(start) > repairTimeout {
			return errors.Errorf("the file %s did not get its content within %v", file, repairTimeout)
		}
	}
	return ctx.Err()
}
