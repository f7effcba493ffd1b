# A web fleet that takes each change two hosts at a time. README.md says how to run it.

terraform {
  required_providers {
    tls = { source = "hashicorp/tls" }
  }
}

variable "folder" {
  description = "Gets a folder for each host."
  type        = string
}

variable "server" {
  description = "Where the hosts have the program that is built from ./server."
  type        = string
}

variable "greeting" {
  description = "What the servers answer. They refuse to start with an empty one."
  type        = string
  default     = "Hello"
}

# A host that joins with this label gets a server, with no new release.
data "reeve_agents" "web" {
  labels = { role = "web" }
}

locals {
  # Each has a port of its own, so that one machine can play all hosts.
  ports = { for name, agent in data.reeve_agents.web.agents : name => agent.labels.port }
}

module "host" {
  source   = "./host"
  for_each = local.ports

  name        = each.key
  port        = each.value
  folder      = "${var.folder}/${each.key}"
  server      = var.server
  greeting    = var.greeting
  authority   = tls_self_signed_cert.authority.cert_pem
  certificate = tls_locally_signed_cert.host[each.key].cert_pem
  key         = tls_private_key.host[each.key].private_key_pem

  reeve {
    agent        = each.key
    max_parallel = 2
  }
}

# What a load balancer would read. This one is on the agent "default".
resource "host_file" "upstreams" {
  path    = "${var.folder}/upstreams"
  content = join("", [for name, port in local.ports : "server ${name} 127.0.0.1:${port}\n"])
}

output "urls" {
  value = { for name, port in local.ports : name => "https://127.0.0.1:${port}/" }
}
