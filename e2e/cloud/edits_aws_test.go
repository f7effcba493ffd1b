//go:build cloud

package cloud

import "testing"

const awsSite = `
provider "aws" {}

resource "aws_vpc" "main" {
  cidr_block = "10.30.0.0/16"
  tags       = { Name = "before" }
}
locals { network = aws_vpc.main.id }
data "aws_vpc" "main" { id = local.network }
resource "aws_subnet" "front" {
  vpc_id     = data.aws_vpc.main.id
  cidr_block = cidrsubnet(data.aws_vpc.main.cidr_block, 8, 7)
}

data "aws_ssm_parameter" "image" { name = "/outside/image" }
resource "aws_ssm_parameter" "image" {
  name           = "/shop/image"
  type           = "String"
  insecure_value = data.aws_ssm_parameter.image.insecure_value
}

resource "aws_secretsmanager_secret" "database" { name = "database" }
resource "aws_secretsmanager_secret_version" "database" {
  secret_id                = aws_secretsmanager_secret.database.id
  secret_string_wo         = "first password"
  secret_string_wo_version = 1
}

resource "aws_cloudwatch_log_group" "audit" { name = "audit" }
resource "aws_cloudwatch_log_group" "debug" { name = "debug" }
`

func TestEditsWithTheAWSProvider(t *testing.T) {
	t.Parallel() // and takes no turn, since it is among the longest
	aws := newAccount(t)
	s := newStack(t, aws.env())
	aws.setParameter("/outside/image", "shop:1")
	s.release(awsSite)
	groups := func() string { return aws.json("logs", "DescribeLogGroups", "{}") }
	var writes func() []string

	s.runEdits(edit{
		name:   "a new value of a data source",
		make:   func() { aws.setParameter("/outside/image", "shop:2") },
		shows:  map[string]string{"aws_ssm_parameter.image": "update"},
		verify: func() { contains(t, aws.parameter("/shop/image"), "shop:2") },
	}, edit{
		name: "a write-only argument and its version",
		make: func() {
			s.replace("main.tf", "first password", "second password")
			s.replace("main.tf", "wo_version = 1", "wo_version = 2")
		},
		shows: map[string]string{"aws_secretsmanager_secret_version.database": "replace"},
		verify: func() {
			contains(t, aws.json("secretsmanager", "GetSecretValue", `{"SecretId": "database"}`), "second password")
		},
	}, edit{
		name: "an import that needs an update",
		make: func() {
			aws.json("logs", "CreateLogGroup", `{"logGroupName": "legacy"}`)
			s.Write("site/legacy.tf", `
import {
  to = aws_cloudwatch_log_group.legacy
  id = "legacy"
}
resource "aws_cloudwatch_log_group" "legacy" {
  name              = "legacy"
  retention_in_days = 7
}`)
			writes = aws.watchWrites()
		},
		shows:  map[string]string{"aws_cloudwatch_log_group.legacy": "update"},
		verify: func() { same(t, "the writes", writes(), []string{"PutRetentionPolicy"}) },
	}, edit{
		name: "a move into a module",
		make: func() {
			s.Write("site/logs/main.tf", `resource "aws_cloudwatch_log_group" "this" { name = "audit" }`)
			s.replace("main.tf", `resource "aws_cloudwatch_log_group" "audit" { name = "audit" }`, `
module "audit" { source = "./logs" }
moved {
  from = aws_cloudwatch_log_group.audit
  to   = module.audit.aws_cloudwatch_log_group.this
}`)
			writes = aws.watchWrites()
		},
		init:   true,
		shows:  map[string]string{"module.audit.aws_cloudwatch_log_group.this": "keep"},
		verify: func() { same(t, "the writes", writes(), nil) },
	}, edit{
		name: "a removal, beside one that keeps its object",
		make: func() {
			s.replace("main.tf", `resource "aws_cloudwatch_log_group" "debug" { name = "debug" }`, "")
			s.Write("site/legacy.tf", `
removed {
  from = aws_cloudwatch_log_group.legacy
  lifecycle { destroy = false }
}`)
		},
		shows: map[string]string{"aws_cloudwatch_log_group.debug": "destroy", "aws_cloudwatch_log_group.legacy": "forget"},
		verify: func() {
			contains(t, groups(), `"legacy"`, `"audit"`)
			lacks(t, groups(), `"debug"`)
		},
	}, edit{
		name: "a tag of a network that a data source reads through a local",
		make: func() {
			s.replace("main.tf", `"before"`, `"after"`)
			writes = aws.watchWrites()
		},
		shows:  map[string]string{"aws_vpc.main": "update"},
		verify: func() { same(t, "the writes", writes(), []string{"CreateTags"}) },
	})
}

func TestLikeBlocksOfASettledDataSourceShareOneCall(t *testing.T) {
	takeTurn(t)
	aws := newAccount(t)
	s := newStack(t, aws.env())
	s.Run("env", "set", "parallelism=1") // or several might ask before the first has its answer
	s.release(`
data "aws_caller_identity" "me" { count = 20 }
data "aws_arn" "queue" {
  count = 4
  arn   = "arn:aws:sqs:eu-west-1:${data.aws_caller_identity.me[count.index].account_id}:${count.index % 2}"
}
output "queues" { value = join(" ", data.aws_arn.queue[*].resource) }`)
	same(t, "what blocks with other arguments read", s.output("queues"), "0 1 0 1")
	same(t, "the calls of the provider's start and of all blocks", len(aws.calls()), 2)
	s.Run("plan", "site")
	same(t, "the same with those of a plan", len(aws.calls()), 4)
}
