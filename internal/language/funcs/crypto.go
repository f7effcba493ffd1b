package funcs

import (
	"crypto/md5"
	"crypto/rsa"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"hash"

	"github.com/google/uuid"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"golang.org/x/crypto/ssh"
)

// digest spells any bytes as text.
type digest func([]byte) string

var (
	md5Hex       = digestOf(md5.New, hex.EncodeToString)
	sha1Hex      = digestOf(sha1.New, hex.EncodeToString)
	sha256Hex    = digestOf(sha256.New, hex.EncodeToString)
	sha512Hex    = digestOf(sha512.New, hex.EncodeToString)
	sha256Base64 = digestOf(sha256.New, toBase64)
	sha512Base64 = digestOf(sha512.New, toBase64)
)

func digestOf(newHash func() hash.Hash, spell func([]byte) string) digest {
	return func(data []byte) string {
		h := newHash()
		h.Write(data)
		return spell(h.Sum(nil))
	}
}

func hashFunc(d digest) function.Function {
	return stringFunc("str", func(s string) (string, error) { return d([]byte(s)), nil })
}

var rsaDecryptFunc = typed(cty.String, stringParams("ciphertext", "privatekey"), func(args []cty.Value) (cty.Value, error) {
	ciphertext, err := fromBase64(args[0].AsString())
	if err != nil {
		return cty.NilVal, function.NewArgError(0, err)
	}
	parsed, err := ssh.ParseRawPrivateKey([]byte(args[1].AsString()))
	if errors.HasType[*ssh.PassphraseMissingError](err) {
		return cty.NilVal, function.NewArgErrorf(1, "the key must not have a passphrase")
	}
	key, ok := parsed.(*rsa.PrivateKey)
	if err != nil || !ok {
		return cty.NilVal, function.NewArgErrorf(1, "an RSA private key in PEM or OpenSSH form is required")
	}
	plain, err := rsa.DecryptPKCS1v15(nil, key, ciphertext) //nolint:staticcheck // The language fixes the padding.
	if err != nil {
		return cty.NilVal, errors.New("this key does not decrypt the ciphertext")
	}
	return cty.StringVal(string(plain)), nil
})

var uuidNamespaces = map[string]uuid.UUID{
	"dns": uuid.NameSpaceDNS, "url": uuid.NameSpaceURL, "oid": uuid.NameSpaceOID, "x500": uuid.NameSpaceX500,
}

var uuidV5Func = typed(cty.String, stringParams("namespace", "name"), func(args []cty.Value) (cty.Value, error) {
	namespace, ok := uuidNamespaces[args[0].AsString()]
	if !ok {
		var err error
		if namespace, err = uuid.Parse(args[0].AsString()); err != nil {
			return cty.NilVal, function.NewArgErrorf(0, `"dns", "url", "oid", "x500" or a UUID is required`)
		}
	}
	return cty.StringVal(uuid.NewSHA1(namespace, []byte(args[1].AsString())).String()), nil
})
