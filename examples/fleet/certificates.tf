# These run on the agent "default", so the authority's key reaches no host.

resource "tls_private_key" "authority" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_self_signed_cert" "authority" {
  private_key_pem       = tls_private_key.authority.private_key_pem
  is_ca_certificate     = true
  allowed_uses          = ["cert_signing"]
  validity_period_hours = 10 * 365 * 24

  subject {
    common_name = "Authority of the example fleet"
  }
}

resource "tls_private_key" "host" {
  for_each    = data.reeve_agents.web.names
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"

  reeve {
    disposable = true # it goes with its host, and needs no approval for that
  }
}

resource "tls_cert_request" "host" {
  for_each        = data.reeve_agents.web.names
  private_key_pem = tls_private_key.host[each.key].private_key_pem
  dns_names       = [each.key]
  ip_addresses    = ["127.0.0.1"]

  subject {
    common_name = each.key
  }
}

resource "tls_locally_signed_cert" "host" {
  for_each              = data.reeve_agents.web.names
  cert_request_pem      = tls_cert_request.host[each.key].cert_request_pem
  ca_cert_pem           = tls_self_signed_cert.authority.cert_pem
  ca_private_key_pem    = tls_private_key.authority.private_key_pem
  allowed_uses          = ["digital_signature", "server_auth"]
  validity_period_hours = 30 * 24
  early_renewal_hours   = 10 * 24
}
