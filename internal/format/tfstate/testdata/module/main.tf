variable "generation" { type = number }

provider "null" { alias = "spare" }

resource "terraform_data" "secretive" {
  input = {
    open = [1, 0.1, 12345678901234567890123, null, "<é>\n"]
    list = tolist(["open", sensitive("in-a-list")])
    map  = tomap({ open = "open", shut = sensitive("in-a-map") })
  }
}

resource "null_resource" "keyed" {
  provider = null.spare
  for_each = toset(["plain", "0", "a.b[\"c\"]\\ $${d}\n"])
  triggers = { open = each.key, shut = sensitive("in-triggers"), after = terraform_data.secretive.id }
}

data "local_file" "self" {
  filename   = "inner/main.tf"
  depends_on = [null_resource.keyed]
}

module "inner" {
  source = "./inner"
  count  = 1
  after  = data.local_file.self.id
}

# From the second generation on its create fails, which leaves one object tainted and one deposed.
resource "terraform_data" "stuck" {
  triggers_replace = var.generation
  provisioner "local-exec" { command = "test ${var.generation} = 1" }
  lifecycle { create_before_destroy = true }
}

output "shapes" { value = { set = toset([2, 1]), nothing = null, map = tomap({ k = true }) } }

output "secret" {
  value     = "in-an-output"
  sensitive = true
}
