package sshclient

import (
	"bytes"
	"net"
	"os"
	"slices"
	"strings"

	"github.com/juju/errors"
	"golang.org/x/crypto/ssh"

	"github.com/reeve/reeve/internal/model"
)

// configure returns how to log in to one server. Its errors quote no key.
func (c *Client) configure(login model.Login) (*ssh.ClientConfig, error) {
	config := &ssh.ClientConfig{User: login.User, HostKeyCallback: ssh.InsecureIgnoreHostKey()}
	if login.HostKey != "" {
		if err := expectHostKey(config, login.HostKey); err != nil {
			return nil, err
		}
	}
	signers, err := c.signers(login)
	if err != nil {
		return nil, err
	}
	if len(signers) > 0 {
		config.Auth = append(config.Auth, ssh.PublicKeys(signers...))
	}
	if login.Password != "" {
		answer := func(_, _ string, questions []string, _ []bool) ([]string, error) {
			return slices.Repeat([]string{login.Password}, len(questions)), nil
		}
		config.Auth = append(config.Auth, ssh.Password(login.Password), ssh.KeyboardInteractive(answer))
	}
	return config, nil
}

func parsePublicKey(text []byte) (ssh.PublicKey, error) {
	key, _, _, _, err := ssh.ParseAuthorizedKey(text) //nolint:dogsled // the rest is for authorized_keys
	return key, err
}

func sameKey(a, b ssh.PublicKey) bool { return bytes.Equal(a.Marshal(), b.Marshal()) }

// expectHostKey accepts only a server that has the given key, or a certificate which that key has signed.
func expectHostKey(config *ssh.ClientConfig, text string) error {
	want, err := parsePublicKey([]byte(text))
	if err != nil {
		return errors.NewNotValid(nil, `the host key is no public key, such as "ssh-ed25519 AAAA..."`)
	}
	checker := ssh.CertChecker{IsHostAuthority: func(authority ssh.PublicKey, _ string) bool { return sameKey(authority, want) }}
	config.HostKeyCallback = func(address string, remote net.Addr, key ssh.PublicKey) error {
		certificate, certified := key.(*ssh.Certificate)
		switch {
		case sameKey(key, want), certified && sameKey(certificate.Key, want):
			return nil
		case certified:
			return checker.CheckHostKey(address, remote, key)
		}
		return errors.Errorf("its host key is %s, and not the one that is expected", ssh.FingerprintSHA256(key))
	}
	// A server has keys of several types, and shows only one.
	for _, algorithm := range ssh.SupportedAlgorithms().HostKeys {
		isRSA := strings.HasPrefix(algorithm, "rsa-") && want.Type() == ssh.KeyAlgoRSA
		if algorithm == want.Type() || isRSA || strings.Contains(algorithm, "-cert-") {
			config.HostKeyAlgorithms = append(config.HostKeyAlgorithms, algorithm)
		}
	}
	return nil
}

// signers returns the keys to offer: the block's own, and then those of ssh-agent.
func (c *Client) signers(login model.Login) (signers []ssh.Signer, err error) {
	if login.PrivateKey != "" {
		own, err := ownSigner(login)
		if err != nil {
			return nil, err
		}
		signers = append(signers, own)
	}
	if c.keys == nil {
		return signers, nil
	}
	held, err := c.keys.Signers()
	if err != nil {
		return nil, errors.Annotate(err, "asking ssh-agent for its keys")
	}
	// A server hangs up after a few wrong keys, so the order matters.
	if first := readIdentity(c.settings.KeyAgentIdentity); first != nil {
		if i := slices.IndexFunc(held, func(s ssh.Signer) bool { return sameKey(s.PublicKey(), first) }); i > 0 {
			held[0], held[i] = held[i], held[0]
		}
	}
	return append(signers, held...), nil
}

func ownSigner(login model.Login) (ssh.Signer, error) {
	signer, err := ssh.ParsePrivateKey([]byte(login.PrivateKey))
	switch {
	case errors.HasType[*ssh.PassphraseMissingError](err):
		return nil, errors.NewNotValid(nil, "the private key has a passphrase; add it to ssh-agent instead")
	case err != nil:
		return nil, errors.NewNotValid(nil, "the private key cannot be read; it must be the key's text, and not its path")
	case login.Certificate == "":
		return signer, nil
	}
	key, _ := parsePublicKey([]byte(login.Certificate))
	certificate, ok := key.(*ssh.Certificate)
	if !ok {
		return nil, errors.NewNotValid(nil, "the certificate cannot be read; it must be the text of a -cert.pub file")
	}
	return ssh.NewCertSigner(certificate, signer)
}

// readIdentity returns the public key of a key file, given the name of either half, or nil.
func readIdentity(name string) ssh.PublicKey {
	if name == "" {
		return nil
	}
	text, _ := os.ReadFile(strings.TrimSuffix(name, ".pub") + ".pub") // it is only a preference
	key, _ := parsePublicKey(text)
	return key
}
