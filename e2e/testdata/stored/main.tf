variable "password" {
  type      = string
  sensitive = true
}
variable "server" { default = "old" }
variable "motto" { default = "stored" }

module "page" {
  source   = "./page"
  for_each = toset(["café"])
  path     = "${host_directory.www.path}/${each.key}.txt"
  content  = "${terraform.workspace} ${filesha256("large.txt")} ${filesha256("greet.sh")}"
}

resource "host_directory" "www" {
  path = "${var.out}/www"
  mode = "0750"
}

resource "host_exec" "greet" {
  command         = ["./greet.sh"]
  destroy_command = "echo goodbye"
  reeve { subscribe = [test_object.full] }
}

resource "host_process" "sleeper" {
  command     = ["/bin/sleep", "600"]
  dir         = "/"
  environment = { MOOD = "calm" }
}

resource "test_object" "full" {
  name   = "full"
  value  = local.stage
  secret = var.password
  size   = 9007199254740993
  tags   = { tier = "gold" }
  rule { port = 443 }
  lifecycle {
    prevent_destroy = true
    ignore_changes  = [tags]
  }
}

resource "test_object" "server" {
  name = var.server
  lifecycle { create_before_destroy = true }
}

resource "terraform_data" "account" {
  for_each = offer.db.requests
  input    = each.value.connections
  provisioner "local-exec" {
    when    = destroy
    command = "echo closed"
  }
}

offer "db" {
  data         = { motto = var.motto }
  request_type = object({ connections = number })
  replies      = { for key, account in terraform_data.account : key => { user = account.id, password = var.password } }
}

output "page" { value = module.page["café"].sha256 }
output "key" {
  value     = test_object.full.key
  sensitive = true
}
