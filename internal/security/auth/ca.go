package auth

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"net"
	"sync"
	"time"

	"github.com/juju/errors"
)

// Trust rests on the pinned fingerprint and not on dates, so certificates are
// valid at any time that a clock may show: a host that boots without one can
// still reach the agent's controller. The end is RFC 5280's "no expiry".
var (
	validFrom  = time.Unix(0, 0).UTC()
	validUntil = time.Date(9999, time.December, 31, 23, 59, 59, 0, time.UTC)
)

// CA is the certificate authority that all controllers of one database share.
type CA struct {
	certificate *x509.Certificate
	key         *ecdsa.PrivateKey
}

// NewCA generates an authority.
func NewCA() (*CA, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, errors.Annotate(err, "generating the CA's key")
	}
	template := &x509.Certificate{
		Subject:               pkix.Name{CommonName: "Reeve CA"},
		NotBefore:             validFrom,
		NotAfter:              validUntil,
		KeyUsage:              x509.KeyUsageCertSign,
		BasicConstraintsValid: true,
		IsCA:                  true,
		MaxPathLenZero:        true,
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, errors.Annotate(err, "signing the CA's certificate")
	}
	certificate, err := x509.ParseCertificate(der)
	if err != nil {
		return nil, errors.Annotate(err, "reading the CA's certificate")
	}
	return &CA{certificate, key}, nil
}

// Marshal returns the certificate and its private key in PEM.
func (ca *CA) Marshal() ([]byte, error) {
	key, err := x509.MarshalPKCS8PrivateKey(ca.key)
	if err != nil {
		return nil, errors.Annotate(err, "encoding the CA's key")
	}
	return append(ca.CertificatePEM(), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...), nil
}

// ParseCA reads what Marshal wrote.
func ParseCA(data []byte) (*CA, error) {
	pair, err := tls.X509KeyPair(data, data)
	if err != nil {
		return nil, errors.NewNotValid(err, "reading the CA")
	}
	key, ok := pair.PrivateKey.(*ecdsa.PrivateKey)
	if !ok || !pair.Leaf.IsCA {
		return nil, errors.NewNotValid(nil, "reading the CA: it is not an authority with an ECDSA key")
	}
	return &CA{pair.Leaf, key}, nil
}

// CertificatePEM returns the public certificate, for tools such as curl.
func (ca *CA) CertificatePEM() []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: ca.certificate.Raw})
}

// Fingerprint identifies the authority in tokens.
func (ca *CA) Fingerprint() string { return fingerprintOf(ca.certificate) }

func fingerprintOf(certificate *x509.Certificate) string {
	sum := sha256.Sum256(certificate.Raw)
	return base64.RawURLEncoding.EncodeToString(sum[:])
}

// ServerTLS returns a configuration that serves a certificate from this authority,
// whose key never leaves the process. It names the loopback addresses and the given
// hosts, which matter only to clients that do not use ClientTLS.
func (ca *CA) ServerTLS(hosts ...string) *tls.Config {
	issue := sync.OnceValues(func() (*tls.Certificate, error) { return ca.issue(hosts) })
	return &tls.Config{
		MinVersion:     tls.VersionTLS13,
		NextProtos:     []string{"h2", "http/1.1"},
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return issue() },
	}
}

func (ca *CA) issue(hosts []string) (*tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, errors.Annotate(err, "generating the server's key")
	}
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: "Reeve controller"},
		NotBefore:   validFrom,
		NotAfter:    validUntil,
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	for _, host := range append([]string{"localhost", "127.0.0.1", "::1"}, hosts...) {
		if ip := net.ParseIP(host); ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else if host != "" {
			template.DNSNames = append(template.DNSNames, host)
		}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, ca.certificate, key.Public(), ca.key)
	if err != nil {
		return nil, errors.Annotate(err, "signing the server's certificate")
	}
	return &tls.Certificate{Certificate: [][]byte{der, ca.certificate.Raw}, PrivateKey: key}, nil
}

// ErrUntrusted means that a server is not the controller that a token is for.
const ErrUntrusted = errors.ConstError("the server is not the controller that made this token")

// ClientTLS returns a configuration that trusts a server, under any host name,
// only if its certificate was issued by the authority with this fingerprint.
func ClientTLS(fingerprint string) *tls.Config {
	return &tls.Config{
		MinVersion: tls.VersionTLS13,
		// This turns off only the check against the system's roots and the host name.
		// VerifyConnection replaces it, on resumed sessions too.
		InsecureSkipVerify: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			return verifyChain(state.PeerCertificates, fingerprint)
		},
	}
}

func verifyChain(chain []*x509.Certificate, fingerprint string) error {
	if len(chain) != 2 || fingerprintOf(chain[1]) != fingerprint {
		return ErrUntrusted
	}
	roots := x509.NewCertPool()
	roots.AddCert(chain[1])
	if _, err := chain[0].Verify(x509.VerifyOptions{Roots: roots}); err != nil {
		return errors.Annotate(ErrUntrusted, err.Error())
	}
	return nil
}
