variable "name" { type = string }
variable "image" { type = string }
variable "port" { type = number }
variable "retention" { type = number }
variable "settings" { type = map(string) }
variable "vpc_id" { type = string }
variable "subnets" { type = list(string) }
variable "tags" { type = map(string) }
variable "create" { default = true }
variable "features" { default = {} }

data "aws_partition" "current" { count = var.create ? 1 : 0 }

locals {
  dns_suffix = try(data.aws_partition.current[0].dns_suffix, "")
  tags       = merge(var.tags, { Name = var.name })
  parameters = merge(var.settings, { image = var.image })
  enabled    = { for name in ["queue", "function", "database", "balancer", "alarm"] : name => var.create && lookup(var.features, name, false) }
}

data "aws_iam_policy_document" "assume" {
  count = var.create ? 1 : 0

  statement {
    actions = ["sts:AssumeRole"]
    principals {
      type        = "Service"
      identifiers = ["ecs-tasks.${local.dns_suffix}"]
    }
  }
}

resource "aws_iam_role" "this" {
  count = var.create ? 1 : 0

  name               = coalesce(var.role_name, var.name)
  assume_role_policy = data.aws_iam_policy_document.assume[0].json
  tags               = merge(local.tags, var.role_tags)
  # options role path description max_session_duration:number permissions_boundary force_detach_policies:bool
}

resource "aws_dynamodb_table" "this" {
  count = var.create ? 1 : 0

  name         = coalesce(var.table_name, var.name)
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  tags         = merge(local.tags, var.table_tags)
  # options table range_key read_capacity:number write_capacity:number stream_enabled:bool stream_view_type table_class deletion_protection_enabled:bool
  # options table restore_date_time restore_source_name restore_source_table_arn restore_to_latest_time:bool

  dynamic "attribute" {
    for_each = try(var.features.attributes, [{ name = "id" }])
    content {
      name = attribute.value.name
      type = lookup(attribute.value, "type", "S")
    }
  }
}

resource "aws_cloudwatch_log_group" "this" {
  count = var.create ? 1 : 0

  name              = "/service/${var.name}"
  retention_in_days = var.retention
  tags              = merge(local.tags, var.log_group_tags)
  # options log_group kms_key_id log_group_class skip_destroy:bool
}

resource "aws_sns_topic" "this" {
  count = var.create ? 1 : 0

  name = var.name
  tags = merge(local.tags, var.topic_tags)
  # options topic display_name delivery_policy kms_master_key_id fifo_topic:bool content_based_deduplication:bool archive_policy tracing_config
  # options topic application_success_feedback_role_arn application_failure_feedback_role_arn application_success_feedback_sample_rate:number
  # options topic http_success_feedback_role_arn http_failure_feedback_role_arn http_success_feedback_sample_rate:number
  # options topic lambda_success_feedback_role_arn lambda_failure_feedback_role_arn lambda_success_feedback_sample_rate:number
  # options topic sqs_success_feedback_role_arn sqs_failure_feedback_role_arn sqs_success_feedback_sample_rate:number
}

resource "aws_ecr_repository" "this" {
  count = var.create ? 1 : 0

  name = var.name
  tags = merge(local.tags, var.repository_tags)
  # options repository image_tag_mutability force_delete:bool
}

resource "aws_security_group" "this" {
  count = var.create ? 1 : 0

  name   = var.name
  vpc_id = var.vpc_id
  tags   = merge(local.tags, var.security_group_tags)
  # options security_group description revoke_rules_on_delete:bool

  ingress {
    protocol    = "tcp"
    from_port   = var.port
    to_port     = var.port
    cidr_blocks = try(var.features.ingress_cidr_blocks, ["10.0.0.0/16"])
  }
}

resource "aws_iam_role_policy" "this" {
  count = var.create ? 1 : 0

  name = "service"
  role = aws_iam_role.this[0].id
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [for action, arn in {
      "dynamodb:*"        = aws_dynamodb_table.this[0].arn
      "logs:PutLogEvents" = aws_cloudwatch_log_group.this[0].arn
      "sns:Publish"       = aws_sns_topic.this[0].arn
      "sqs:SendMessage"   = try(aws_sqs_queue.this[0].arn, null)
    } : { Effect = "Allow", Action = action, Resource = arn } if arn != null]
  })
}

resource "aws_ssm_parameter" "setting" {
  for_each = { for name, value in local.parameters : name => value if var.create }

  name           = "/${var.name}/${each.key}"
  type           = "String"
  insecure_value = each.value
  tags           = merge(local.tags, var.parameter_tags)
  # options parameter description tier allowed_pattern data_type key_id
}

resource "aws_ssm_parameter" "placement" {
  count = var.create ? 1 : 0

  name           = "/${var.name}/placement"
  type           = "String"
  insecure_value = jsonencode({ subnets = var.subnets, groups = aws_security_group.this[*].id, repository = aws_ecr_repository.this[0].repository_url })
  tags           = merge(local.tags, var.parameter_tags)
}

resource "aws_sqs_queue" "this" {
  count = local.enabled.queue ? 1 : 0

  name = var.name
  tags = merge(local.tags, var.queue_tags)
  # options queue delay_seconds:number max_message_size:number message_retention_seconds:number receive_wait_time_seconds:number fifo_queue:bool
  # options queue visibility_timeout_seconds:number content_based_deduplication:bool deduplication_scope fifo_throughput_limit kms_master_key_id
  # options queue kms_data_key_reuse_period_seconds:number sqs_managed_sse_enabled:bool redrive_policy redrive_allow_policy policy
}

resource "aws_lambda_function" "this" {
  count = local.enabled.function ? 1 : 0

  function_name = var.name
  role          = aws_iam_role.this[0].arn
  image_uri     = var.image
  tags          = merge(local.tags, var.function_tags)
  # options function description handler runtime memory_size:number timeout:number reserved_concurrent_executions:number publish:bool layers:list
  # options function architectures:list package_type kms_key_arn code_signing_config_arn source_code_hash skip_destroy:bool replace_security_groups_on_destroy:bool
}

resource "aws_db_instance" "this" {
  count = local.enabled.database ? 1 : 0

  identifier             = var.name
  instance_class         = try(var.features.database_class, "db.t4g.micro")
  vpc_security_group_ids = aws_security_group.this[*].id
  tags                   = merge(local.tags, var.database_tags)
  # options database engine engine_version allocated_storage:number max_allocated_storage:number storage_type storage_encrypted:bool storage_throughput:number
  # options database iops:number kms_key_id license_model db_name username port:number domain domain_iam_role_name iam_database_authentication_enabled:bool
  # options database manage_master_user_password:bool master_user_secret_kms_key_id db_subnet_group_name parameter_group_name option_group_name network_type
  # options database availability_zone multi_az:bool publicly_accessible:bool ca_cert_identifier allow_major_version_upgrade:bool auto_minor_version_upgrade:bool
  # options database apply_immediately:bool maintenance_window snapshot_identifier copy_tags_to_snapshot:bool skip_final_snapshot:bool final_snapshot_identifier
  # options database performance_insights_enabled:bool performance_insights_retention_period:number performance_insights_kms_key_id replicate_source_db
  # options database replica_mode backup_retention_period:number backup_window monitoring_interval:number monitoring_role_arn character_set_name timezone
  # options database enabled_cloudwatch_logs_exports:list deletion_protection:bool delete_automated_backups:bool dedicated_log_volume:bool
}

resource "aws_lb" "this" {
  count = local.enabled.balancer ? 1 : 0

  name    = var.name
  subnets = var.subnets
  tags    = merge(local.tags, var.balancer_tags)
  # options balancer internal:bool load_balancer_type idle_timeout:number ip_address_type enable_deletion_protection:bool enable_http2:bool
  # options balancer enable_cross_zone_load_balancing:bool enable_waf_fail_open:bool enable_xff_client_port:bool drop_invalid_header_fields:bool
  # options balancer preserve_host_header:bool desync_mitigation_mode xff_header_processing_mode client_keep_alive:number customer_owned_ipv4_pool
}

resource "aws_cloudwatch_metric_alarm" "this" {
  count = local.enabled.alarm ? 1 : 0

  alarm_name          = var.name
  comparison_operator = try(var.features.alarm_operator, "GreaterThanThreshold")
  evaluation_periods  = try(var.features.alarm_periods, 1)
  alarm_actions       = aws_sns_topic.this[*].arn
  tags                = merge(local.tags, var.alarm_tags)
  # options alarm alarm_description metric_name namespace period:number statistic extended_statistic threshold:number unit actions_enabled:bool
  # options alarm datapoints_to_alarm:number treat_missing_data evaluate_low_sample_count_percentiles ok_actions:list insufficient_data_actions:list
}

output "role_arn" { value = try(aws_iam_role.this[0].arn, null) }
output "table_arn" { value = try(aws_dynamodb_table.this[0].arn, null) }
output "topic_arn" { value = try(aws_sns_topic.this[0].arn, null) }
output "log_group" { value = try(aws_cloudwatch_log_group.this[0].name, null) }
output "repository_url" { value = try(aws_ecr_repository.this[0].repository_url, null) }
output "security_group" { value = try(aws_security_group.this[0].id, null) }
output "queue_url" { value = try(aws_sqs_queue.this[0].url, null) }
output "function_arn" { value = try(aws_lambda_function.this[0].arn, null) }
output "database_address" { value = try(aws_db_instance.this[0].address, null) }
output "balancer_name" { value = try(aws_lb.this[0].dns_name, null) }
output "parameters" { value = { for name, parameter in aws_ssm_parameter.setting : name => parameter.arn } }
