locals { stage = "first" }

resource "terraform_data" "before" { input = [1.5, true, null] }
resource "terraform_data" "kept" {}
resource "terraform_data" "gone" { count = 1 }
