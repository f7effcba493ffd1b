variable "name" { type = string }
variable "cidr" { type = string }
variable "zones" { type = list(string) }
variable "create" { default = true }
variable "tags" { type = map(string) }
variable "private_subnets" { type = list(string) }
variable "public_subnets" { default = [] }
variable "database_subnets" { default = [] }
variable "tags_per_zone" { default = {} }
variable "features" { default = {} }

data "aws_region" "current" {}

locals {
  vpc_id  = try(aws_vpc.this[0].id, "")
  zones   = [for zone in var.zones : "${data.aws_region.current.region}${zone}"]
  private = var.create ? length(var.private_subnets) : 0
  public  = var.create ? length(var.public_subnets) : 0
}

resource "aws_vpc" "this" {
  count = var.create ? 1 : 0

  cidr_block = var.cidr
  tags       = merge({ Name = var.name }, var.tags, var.vpc_tags)
  # options vpc instance_tenancy enable_dns_hostnames:bool enable_dns_support:bool enable_network_address_usage_metrics:bool ipv4_ipam_pool_id
  # options vpc ipv4_netmask_length:number assign_generated_ipv6_cidr_block:bool ipv6_cidr_block ipv6_ipam_pool_id ipv6_netmask_length:number
}

resource "aws_subnet" "private" {
  count = local.private

  vpc_id            = local.vpc_id
  cidr_block        = element(concat(var.private_subnets, [""]), count.index)
  availability_zone = element(local.zones, count.index)
  tags = merge(
    { Name = format("%s-private-%s", var.name, element(local.zones, count.index)) },
    var.tags, var.private_subnet_tags, lookup(var.tags_per_zone, element(var.zones, count.index), {}),
  )
  # options private_subnet assign_ipv6_address_on_creation:bool enable_dns64:bool ipv6_native:bool ipv6_cidr_block outpost_arn map_public_ip_on_launch:bool
  # options private_subnet enable_resource_name_dns_a_record_on_launch:bool enable_resource_name_dns_aaaa_record_on_launch:bool private_dns_hostname_type_on_launch
}

resource "aws_route_table" "private" {
  count = local.private

  vpc_id = local.vpc_id
  tags   = merge({ Name = "${var.name}-private-${count.index}" }, var.tags, var.private_route_table_tags)
}

resource "aws_route_table_association" "private" {
  count = local.private

  subnet_id      = element(aws_subnet.private[*].id, count.index)
  route_table_id = element(aws_route_table.private[*].id, count.index)
}

resource "aws_internet_gateway" "this" {
  count = var.create && lookup(var.features, "internet_gateway", true) ? 1 : 0

  vpc_id = local.vpc_id
  tags   = merge({ Name = var.name }, var.tags, var.internet_gateway_tags)
}

resource "aws_nat_gateway" "this" {
  count = local.private > 0 ? 1 : 0

  connectivity_type = "private"
  subnet_id         = element(aws_subnet.private[*].id, 0)
  tags              = merge({ Name = var.name }, var.tags, var.nat_gateway_tags)
  # options nat_gateway allocation_id private_ip secondary_private_ip_address_count:number
}

resource "aws_ssm_parameter" "subnets" {
  count = local.private > 0 ? 1 : 0

  name           = "/${var.name}/subnets"
  type           = "StringList"
  insecure_value = join(",", aws_subnet.private[*].id)
  tags           = var.tags
}

resource "aws_subnet" "public" {
  count = local.public

  vpc_id     = local.vpc_id
  cidr_block = element(var.public_subnets, count.index)
  tags       = merge({ Name = "${var.name}-public-${count.index}" }, var.tags, var.public_subnet_tags)
  # options public_subnet assign_ipv6_address_on_creation:bool enable_dns64:bool ipv6_native:bool ipv6_cidr_block outpost_arn map_public_ip_on_launch:bool
  # options public_subnet enable_resource_name_dns_a_record_on_launch:bool enable_resource_name_dns_aaaa_record_on_launch:bool private_dns_hostname_type_on_launch
}

resource "aws_subnet" "database" {
  count = var.create ? length(var.database_subnets) : 0

  vpc_id     = local.vpc_id
  cidr_block = element(var.database_subnets, count.index)
  tags       = merge({ Name = "${var.name}-database-${count.index}" }, var.tags, var.database_subnet_tags)
  # options database_subnet assign_ipv6_address_on_creation:bool enable_dns64:bool ipv6_native:bool ipv6_cidr_block outpost_arn map_public_ip_on_launch:bool
  # options database_subnet enable_resource_name_dns_a_record_on_launch:bool enable_resource_name_dns_aaaa_record_on_launch:bool private_dns_hostname_type_on_launch
}

resource "aws_flow_log" "this" {
  count = lookup(var.features, "flow_log", false) ? 1 : 0

  vpc_id = local.vpc_id
  tags   = merge(var.tags, var.flow_log_tags)
  # options flow_log traffic_type log_destination log_destination_type log_format iam_role_arn deliver_cross_account_role max_aggregation_interval:number
}

resource "aws_vpc_dhcp_options" "this" {
  count = lookup(var.features, "dhcp_options", false) ? 1 : 0

  tags = merge({ Name = var.name }, var.tags, var.dhcp_options_tags)
  # options dhcp domain_name domain_name_servers:list ntp_servers:list netbios_name_servers:list netbios_node_type ipv6_address_preferred_lease_time
}

resource "aws_vpc_endpoint" "this" {
  for_each = try(var.features.endpoints, {})

  vpc_id       = local.vpc_id
  service_name = try(each.value.service_name, each.key)
  tags         = merge(var.tags, try(each.value.tags, {}))
  # options endpoint vpc_endpoint_type auto_accept:bool policy private_dns_enabled:bool ip_address_type security_group_ids:list route_table_ids:list
}

output "vpc_id" { value = try(aws_vpc.this[0].id, null) }
output "vpc_arn" { value = try(aws_vpc.this[0].arn, null) }
output "private_subnets" { value = aws_subnet.private[*].id }
output "private_subnet_arns" { value = aws_subnet.private[*].arn }
output "public_subnets" { value = aws_subnet.public[*].id }
output "database_subnets" { value = aws_subnet.database[*].id }
output "route_tables" { value = aws_route_table.private[*].id }
output "nat_gateway" { value = try(aws_nat_gateway.this[0].id, null) }
output "flow_log" { value = try(aws_flow_log.this[0].id, null) }
