variable "after" {}

resource "terraform_data" "counted" {
  count = 11
  input = var.after
}
