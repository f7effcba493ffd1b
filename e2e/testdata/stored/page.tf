variable "path" { type = string }
variable "content" { type = string }

resource "host_file" "this" {
  path    = var.path
  content = var.content
}

output "sha256" { value = host_file.this.sha256 }
