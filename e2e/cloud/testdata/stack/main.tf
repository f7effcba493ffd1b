# One copy of the benchmark's stack: a network and four services, of ten resources each.
# A line "# options PREFIX NAME[:TYPE]..." in a nested module becomes one argument for each name, and
# an optional variable for each argument, as public modules have them by the hundred.

variable "name" { type = string }

variable "image" {
  description = "What the service web runs."
  type        = string
  default     = "image:0"
}

variable "tags" {
  type    = map(string)
  default = {}
}

variable "services" {
  type = map(object({
    port      = optional(number, 8080)
    retention = optional(number, 30)
    settings  = optional(map(string), { log_level = "info" })
  }))
  default = { web = { port = 443 }, api = {}, worker = { retention = 7 }, billing = { settings = { currency = "EUR" } } }
}

locals {
  tags = merge({ Stack = var.name, ManagedBy = "terraform" }, var.tags)
}

module "network" {
  source = "./network"

  name            = var.name
  cidr            = "10.0.0.0/16"
  zones           = ["a", "b"]
  private_subnets = [for i in range(2) : cidrsubnet("10.0.0.0/16", 8, i)]
  tags            = local.tags
}

module "service" {
  source   = "./service"
  for_each = var.services

  name      = "${var.name}-${each.key}"
  image     = each.key == "web" ? var.image : "image:0"
  port      = each.value.port
  retention = each.value.retention
  settings  = each.value.settings
  vpc_id    = module.network.vpc_id
  subnets   = module.network.private_subnets
  tags      = merge(local.tags, { Service = each.key })
}

output "vpc_id" { value = module.network.vpc_id }
output "tables" { value = { for name, service in module.service : name => service.table_arn } }
output "roles" { value = [for service in module.service : service.role_arn] }
