# Asks the platform for a database role, and keeps its URL in a file.

variable "file" {
  description = "Gets the URL, password included."
  type        = string
}

variable "connections" {
  type    = number
  default = 20
}

relation "db" {
  offer   = "platform.db"
  request = { connections = var.connections }
}

locals {
  server = relation.db.data
  login  = relation.db.reply
}

resource "host_file" "url" {
  path    = var.file
  mode    = "0600"
  content = "postgres://${local.login.user}:${local.login.password}@${local.server.host}:${local.server.port}/${local.server.database}"
}
