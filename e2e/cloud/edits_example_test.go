//go:build cloud

package cloud

import (
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"path/filepath"
	"testing"

	"github.com/reeve/reeve/internal/testkit/testenv"
)

func TestEditsOfTheAWSExample(t *testing.T) {
	t.Parallel() // and takes no turn, since it is among the longest
	aws := newAccount(t)
	s := newStack(t, aws.env())
	s.copyIn(filepath.Join(testenv.Root(), "examples", "aws"))
	function := func() string {
		return aws.rest("lambda", http.MethodGet, "/2015-03-31/functions/inbox-indexer", "").must(t)
	}

	// This is two waits, since the provider alone takes 25 seconds over the queue.
	s.apply("--no-wait")
	s.await("deployed", "module.inbox.aws_sqs_queue.uploads")
	s.awaitDeployed()
	same(t, "whether the bucket exists", aws.hasBucket(s.output("bucket")), true)
	contains(t, function(), `"TABLE": "inbox-documents"`)
	contains(t, aws.json("sqs", "ListQueues", "{}"), "inbox-uploads")
	// moto drops the tags that a bucket is made with, which both programs then see as drift.
	s.Run("repair")

	s.runEdits(edit{
		name:   "a variable",
		make:   func() { s.Write("site/terraform.tfvars", "log_retention_days = 30\n") },
		shows:  map[string]string{"module.indexer.aws_cloudwatch_log_group.this": "update"},
		verify: func() { contains(t, aws.json("logs", "DescribeLogGroups", "{}"), `"retentionInDays": 30`) },
	}, edit{
		name:  "the function's source",
		make:  func() { s.replace("indexer/indexer.py", `"uploaded"`, `"received"`) },
		shows: map[string]string{"module.indexer.aws_lambda_function.this": "update"},
		verify: func() {
			sum := sha256.Sum256([]byte(s.Read("site/build/inbox-indexer.zip"))) // as tofu built it
			contains(t, function(), base64.StdEncoding.EncodeToString(sum[:]))
		},
	}, edit{
		name: "another zone",
		make: func() { s.Write("site/zones.auto.tfvars", "zones = { a = 0, b = 1, c = 2 }\n") },
		shows: map[string]string{
			`module.network.aws_subnet.private["c"]`: "create", "module.indexer.aws_lambda_function.this": "update",
		},
		verify: func() { contains(t, aws.query("ec2", "DescribeSubnets"), "10.20.2.0/24") },
	}, edit{
		name:  "a data source's argument",
		make:  func() { s.replace("main.tf", `"dynamodb:PutItem"`, `"dynamodb:PutItem", "dynamodb:GetItem"`) },
		shows: map[string]string{"module.indexer.aws_iam_role_policy.this": "update"},
		verify: func() {
			contains(t, aws.query("iam", "GetRolePolicy", "RoleName=inbox-indexer", "PolicyName=inbox-indexer"), "GetItem")
		},
	}, edit{
		name:  "the provider's default tags",
		make:  func() { s.Write("site/team.auto.tfvars", `team = "archivists"`) },
		shows: map[string]string{"module.network.aws_vpc.this": "update", "aws_dynamodb_table.documents": "update"},
		verify: func() {
			contains(t, aws.query("ec2", "DescribeVpcs"), "archivists")
			contains(t, aws.query("iam", "GetRole", "RoleName=inbox-indexer"), "archivists")
			contains(t, function(), "archivists")
		},
	})
}
