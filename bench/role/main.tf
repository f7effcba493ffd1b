# A typical role. playbook.yml does the same with Ansible. The benchmark adds site/ and app.tar.gz.

variable "port" { type = number }

resource "host_user" "app" {
  name   = "app"
  system = true
  home   = "/srv/app"
  shell  = "/usr/sbin/nologin"
}

resource "host_directory" "site" {
  path   = "/srv/site"
  source = "site"
  owner  = host_user.app.name
  group  = host_user.app.name
}

resource "host_archive" "app" {
  path             = "/opt/app"
  source           = "app.tar.gz"
  strip_components = 1
}

resource "host_file" "conf" {
  path    = "/etc/app.conf"
  content = templatefile("app.conf.tftpl", { port = var.port, peers = ["db-1", "db-2"] })
  group   = host_user.app.name
  mode    = "0640"
}

resource "host_line" "name" {
  path  = "/etc/hosts"
  match = "^127\\.0\\.0\\.1\\s"
  line  = "127.0.0.1 localhost app"
}

resource "host_block" "peers" {
  path    = "/etc/hosts"
  marker  = "peers"
  content = "10.0.0.5 db-1\n10.0.0.6 db-2\n"
}

resource "host_file" "unit" {
  path   = "/etc/systemd/system/app.service"
  source = "app.service"
}

resource "host_service" "app" {
  name       = "app"
  enabled    = true
  depends_on = [host_directory.site, host_line.name, host_block.peers]
  reeve {
    subscribe = [host_archive.app, host_file.conf, host_file.unit]
  }
}
