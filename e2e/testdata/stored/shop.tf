relation "db" {
  offer   = "default.db"
  request = { connections = 20 }
}

output "motto" { value = relation.db.data.motto }
output "user" { value = relation.db.reply.user }
