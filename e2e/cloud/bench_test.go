//go:build cloud

package cloud

import (
	"flag"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/reeve/reeve/internal/testkit/testenv"
)

// benchSite has 250 resources of five types. Its names differ by side, and each side has
// an account of its own.
const benchSite = `
provider "aws" { s3_use_path_style = true }

variable "side" {}
variable "revision" { default = 0 }
locals { services = toset([for i in range(50) : "${var.side}-service-${i}"]) }

resource "aws_s3_bucket" "data" {
  for_each = local.services
  bucket   = each.key
}
resource "aws_cloudwatch_log_group" "logs" {
  for_each = local.services
  name     = each.key
}
resource "aws_iam_role" "service" {
  for_each = local.services
  name     = each.key
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ecs-tasks.amazonaws.com" } }]
  })
}
resource "aws_iam_role_policy" "data" {
  for_each = local.services
  name     = "data"
  role     = aws_iam_role.service[each.key].id
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "${aws_s3_bucket.data[each.key].arn}/*" }]
  })
}
resource "aws_ssm_parameter" "image" {
  for_each       = local.services
  name           = "/${each.key}/image"
  type           = "String"
  insecure_value = "image:${each.key == "${var.side}-service-0" ? var.revision : 0}"
}
`

var benchRuns = flag.Int("runs", 3, "how often the benchmark times each way to make a change")

const (
	// An agent keeps a spare provider process for a minute after a command. A change that
	// comes soon finds that spare, and one that comes at rest must start its own.
	soon   = 5 * time.Second
	atRest = 65 * time.Second
)

// benchRow is one way to make a change, and what each run of it cost.
type benchRow struct {
	name   string
	pause  time.Duration // before each run
	side   string
	aws    *account
	change func(variable string)

	times []time.Duration
	calls []int
}

// BenchmarkOneChange times one changed value among 250 AWS resources, with Reeve and with
// tofu in turn, and prints a table. It takes its own number of runs, whatever b.N is.
func BenchmarkOneChange(b *testing.B) {
	ours, theirs := newAccount(b), newAccount(b)
	s := prepareStack(b, ours.env(), []string{"TF_VAR_side=reeve"})
	s.Dev() // with a private PostgreSQL, which syncs to disk
	s.Run("env", "set", "repair_interval=24h")
	s.release(benchSite)
	same(b, "the number of Reeve's resources", len(s.Resources()), 250)
	s.Write("tofu/main.tf", benchSite)
	// The tests speed tofu up in two ways that are not its defaults.
	tofu := s.tofu("tofu").With(theirs.env()...).With("TF_VAR_side=tofu", "GOGC=", "TF_DISABLE_PLUGIN_TLS=")
	tofu.Run("init")
	contains(b, tofu.Run("apply", "-auto-approve"), "250 added")

	tofuRow := func(name string, flags ...string) *benchRow {
		return &benchRow{name: name, pause: soon, side: "tofu", aws: theirs, change: func(variable string) {
			tofu.Run(append([]string{"apply", "-auto-approve", variable}, flags...)...)
		}}
	}
	reeveRow := func(name string, pause time.Duration, change func(variable string)) *benchRow {
		return &benchRow{name: name, pause: pause, side: "reeve", aws: ours, change: change}
	}
	saved := func(variable string) {
		s.Run("plan", "site", "--out", "saved.plan", variable)
		s.Run("apply", "saved.plan")
	}
	confirmed := func(variable string) { s.confirm("apply", "site", variable) }
	rows := []*benchRow{
		tofuRow("`tofu apply`"),
		tofuRow("`tofu apply -refresh=false`", "-refresh=false"),
		reeveRow("`reeve plan`, then `apply` of that plan, at rest", atRest, saved),
		reeveRow("The same, soon after another", soon, saved),
		reeveRow("`reeve apply` answered with yes, at rest", atRest, confirmed),
		reeveRow("The same, soon after another", soon, confirmed),
	}
	revision := 0
	for range *benchRuns {
		for _, row := range rows {
			revision++
			row.run(b, revision)
		}
	}
	fmt.Print(benchTable(rows))
	b.ReportMetric(0, "ns/op") // which would be the whole benchmark's time
	b.ReportMetric(rows[2].timesAsFast(rows[0]), "times-as-fast")
}

// run times one change, which must arrive, and be the only write.
func (r *benchRow) run(b *testing.B, revision int) {
	time.Sleep(r.pause)
	before, writes, start := len(r.aws.calls()), r.aws.watchWrites(), time.Now()
	r.change(fmt.Sprintf("--var=revision=%d", revision))
	r.times, r.calls = append(r.times, time.Since(start)), append(r.calls, len(r.aws.calls())-before)
	same(b, "the writes of "+r.name, writes(), []string{"PutParameter"})
	contains(b, r.aws.parameter("/"+r.side+"-service-0/image"), fmt.Sprintf(`"image:%d"`, revision))
}

// confirm runs a command on a terminal, where "yes" has been typed ahead.
func (s *stack) confirm(args ...string) {
	s.t.Helper()
	cmd := exec.CommandContext(s.t.Context(), testenv.Reeve(s.t), args...)
	cmd.Dir, cmd.Env = s.Dir, slices.Concat(s.env, []string{"REEVE_TOKEN=" + s.Token(), "TERM=dumb"})
	terminal, err := pty.Start(cmd)
	check(s.t, err)
	defer terminal.Close()
	_, err = io.WriteString(terminal, "yes\n")
	check(s.t, err)
	printed, _ := io.ReadAll(terminal) // which always ends with an error, when the command does
	if err := cmd.Wait(); err != nil {
		s.t.Fatalf("%v:\n%s", err, printed)
	}
	contains(s.t, string(printed), `Only "yes" will do`)
}

// benchTable compares each row with the first two, which are tofu's.
func benchTable(rows []*benchRow) string {
	var table strings.Builder
	fmt.Fprintf(&table, "\n| One change among 250 | Median of %d | Range | Calls to AWS | Against `tofu apply` | Against `-refresh=false` |\n", *benchRuns)
	table.WriteString("|---|--:|--:|--:|--:|--:|\n")
	for _, r := range rows {
		fmt.Fprintf(&table, "| %s | %.2f s | %.2f to %.2f s | %d | %.1f× | %.1f× |\n", r.name, median(r.times).Seconds(),
			slices.Min(r.times).Seconds(), slices.Max(r.times).Seconds(), median(r.calls), r.timesAsFast(rows[0]), r.timesAsFast(rows[1]))
	}
	return table.String() + "\n"
}

func (r *benchRow) timesAsFast(other *benchRow) float64 {
	return median(other.times).Seconds() / median(r.times).Seconds()
}

func median[T int | time.Duration](values []T) T {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}
