locals { stage = "second" }

resource "terraform_data" "after" { input = [1.5, true, null] }

moved {
  from = terraform_data.before
  to   = terraform_data.after
}

removed {
  from = terraform_data.kept
  lifecycle { destroy = false }
}
