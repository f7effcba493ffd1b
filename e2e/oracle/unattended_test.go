package oracle

import (
	"crypto/x509"
	"encoding/pem"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/testkit/testprovider"
)

// The provider counts in hours, so this certificate is due for renewal as soon as it is made.
func TestACertificateRenewsUnattended(t *testing.T) {
	s := newStack(t)
	s.apply(`
resource "tls_private_key" "key" { algorithm = "ED25519" }
resource "tls_self_signed_cert" "cert" {
  private_key_pem       = tls_private_key.key.private_key_pem
  validity_period_hours = 2
  early_renewal_hours   = 2
  allowed_uses          = ["server_auth"]
  subject { common_name = "shop" }
}
resource "host_file" "cert" {
  path    = "${var.out}/cert.pem"
  content = tls_self_signed_cert.cert.cert_pem
}
output "cert" { value = tls_self_signed_cert.cert.cert_pem }`)
	// The file is whole at every moment, or this fails.
	onDisk := func() (string, *x509.Certificate) {
		text, err := os.ReadFile(s.world.path("out", "cert.pem"))
		check(t, err)
		block, _ := pem.Decode(text)
		if block == nil {
			t.Fatalf("the file holds %q", text)
		}
		certificate, err := x509.ParseCertificate(block.Bytes)
		check(t, err)
		return string(text), certificate
	}
	_, first := onDisk()

	s.Run("env", "set", "repair_interval=500ms")
	s.Eventually("the file has a certificate that lasts longer", func() bool {
		_, renewed := onDisk()
		same(t, "the key", renewed.RawSubjectPublicKeyInfo, first.RawSubjectPublicKeyInfo)
		return renewed.NotAfter.After(first.NotAfter)
	})
	s.Run("env", "set", "repair_interval=1h")
	s.Eventually("the file has the latest certificate", func() bool {
		text, _ := onDisk()
		return text == s.Run("output", "--raw", "cert")
	})
	for _, action := range s.Actions() {
		same(t, "the release of an action on "+action.Address, action.Release, 1)
	}
}

func TestANewObjectIsHiddenAndThenUnreadable(t *testing.T) {
	s := newStack(t)
	ledger := s.world.ledger
	s.Run("env", "set", "repair_interval=100ms")
	ledger.Inject("a", testprovider.Hide)
	s.apply(`
resource "test_object" "a" { name = "a" }
output "id" { value = test_object.a.id }`)
	id := ledger.Named("a")[0].ID
	hidden := time.After(rig.Scaled(0, 5*time.Second))

	// Checks for drift meet the hidden object, and so does a repair.
	ledger.Await(testprovider.Read, "a", 2)
	repair := s.Start("repair")
	s.AwaitStatus("test_object.a", "deploying")
	ledger.Await(testprovider.Read, "a", ledger.Count(testprovider.Read, "a")+1)
	<-hidden
	ledger.Inject("a", testprovider.FailReads)
	unreadable := time.After(rig.Scaled(0, 30*time.Second))
	ledger.Clear("a", testprovider.Hide)
	repair.Exits(1)
	ledger.Await(testprovider.Read, "a", ledger.Count(testprovider.Read, "a")+1)
	<-unreadable
	contains(t, s.Run("state", "export"), id)

	ledger.Clear("a", testprovider.FailReads)
	s.Run("deploy")
	s.AwaitStatus("test_object.a", "deployed")
	same(t, "the changes", ledger.Changes(), []string{"create a"})
	same(t, "the id", s.Run("output", "--raw", "id"), id)
}

func TestAValueThatTheProviderNormalises(t *testing.T) {
	s := newStack(t)
	ledger := s.world.ledger
	ledger.Inject("shouting", testprovider.Normalize)
	s.Run("env", "set", "repair_interval=100ms")
	began := time.Now()
	s.apply(`
resource "test_object" "shouting" {
  name  = "shouting"
  value = "LOUD"
}`)
	s.Eventually("the reason names the attribute", func() bool {
		return strings.Contains(s.Resources()["test_object.shouting"].Reason, "value")
	})

	// The third repair is followed by waits of 2, 4, 8 and 16 intervals.
	ledger.Await(testprovider.Update, "shouting", 7)
	if took := time.Since(began); took < 30*100*time.Millisecond {
		t.Fatalf("it was repaired 7 times in %s, so it did not back off", took)
	}
	same(t, "the number of creates", ledger.Count(testprovider.Create, "shouting"), 1)

	s.apply(`
resource "test_object" "shouting" {
  name  = "shouting"
  value = "loud"
}`)
	resource := s.AwaitStatus("test_object.shouting", "deployed")
	same(t, "the reason, once the declaration is mended", resource.Reason, "")
}
