package auth

import (
	"crypto/hkdf"
	"crypto/sha256"
	"crypto/tls"
	"encoding/base64"
	"encoding/hex"
	"slices"

	"github.com/juju/errors"
)

// PeerSecret returns the secret by which this authority's controllers know each other.
// It follows from the private key, so only who has the database and the key file has it.
func (ca *CA) PeerSecret() (string, error) {
	key, err := ca.key.Bytes()
	if err == nil {
		key, err = hkdf.Key(sha256.New, key, nil, "reeve peer secret 1", sha256.Size)
	}
	return base64.RawURLEncoding.EncodeToString(key), errors.Annotate(err, "deriving the controllers' secret")
}

// PeerName returns the name, to be given to ServerTLS, by which PeerTLS knows a controller.
func PeerName(controllerID string) string {
	sum := sha256.Sum256([]byte(controllerID))
	return hex.EncodeToString(sum[:16]) + ".controller.invalid"
}

// PeerTLS is like ClientTLS, but trusts only the one controller. Its address may lead to another, since
// every host has 127.0.0.1, and many have the same bridge address.
func PeerTLS(fingerprint, controllerID string) *tls.Config {
	config := ClientTLS(fingerprint)
	config.VerifyConnection = func(state tls.ConnectionState) error {
		if err := verifyChain(state.PeerCertificates, fingerprint); err != nil {
			return err
		}
		if !slices.Contains(state.PeerCertificates[0].DNSNames, PeerName(controllerID)) {
			return errors.New("another controller answers there")
		}
		return nil
	}
	return config
}
