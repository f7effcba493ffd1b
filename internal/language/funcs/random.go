package funcs

import (
	"bytes"
	"encoding/base64"
	"fmt"

	"github.com/google/uuid"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/gocty"
	"golang.org/x/crypto/bcrypt"
	"golang.org/x/crypto/blowfish" //nolint:staticcheck // bcrypt is defined on it.
)

func uuidFunc(s scope) function.Function {
	return typed(cty.String, nil, func([]cty.Value) (cty.Value, error) {
		if s.next == nil {
			return cty.UnknownVal(cty.String), nil
		}
		random := s.next()
		id, err := uuid.NewRandomFromReader(bytes.NewReader(random[:]))
		return cty.StringVal(id.String()), errors.Trace(err)
	})
}

const (
	maxBcryptPassword = 72 // bytes
	// Each step doubles the time, and a call cannot be interrupted: 18 takes some
	// seconds, and the algorithm's own limit of 31 more than a day.
	maxBcryptCost = 18
)

func bcryptFunc(s scope) function.Function {
	return function.New(&function.Spec{
		Params:       stringParams("str"),
		VarParam:     &function.Parameter{Name: "cost", Type: cty.Number},
		Type:         function.StaticReturnType(cty.String),
		RefineResult: notNull,
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			password, cost := args[0].AsString(), 0
			switch {
			case len(args) > 2:
				return cty.NilVal, function.NewArgErrorf(2, "bcrypt takes a string and at most one cost")
			case len(args) == 2 && (gocty.FromCtyValue(args[1], &cost) != nil || cost > maxBcryptCost):
				return cty.NilVal, function.NewArgErrorf(1, "a whole number of at most %d is required", maxBcryptCost)
			case len(password) > maxBcryptPassword:
				return cty.NilVal, function.NewArgErrorf(0, "bcrypt can hash at most %d bytes", maxBcryptPassword)
			case s.next == nil:
				return cty.UnknownVal(cty.String), nil
			case cost < bcrypt.MinCost:
				cost = bcrypt.DefaultCost
			}
			random := s.next()
			hash, err := bcryptHash(password, cost, random[:16])
			return cty.StringVal(hash), err
		},
	})
}

var bcryptBase64 = base64.NewEncoding("./ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789").WithPadding(base64.NoPadding)

// bcryptHash is bcrypt 2a with a given salt, which package bcrypt has no way to take.
func bcryptHash(password string, cost int, salt []byte) (string, error) {
	key := []byte(password + "\x00")
	cipher, err := blowfish.NewSaltedCipher(key, salt)
	if err != nil {
		return "", errors.Trace(err)
	}
	for range 1 << cost {
		blowfish.ExpandKey(key, cipher)
		blowfish.ExpandKey(salt, cipher)
	}
	text := []byte("OrpheanBeholderScryDoubt")
	for range 64 {
		for at := 0; at < len(text); at += blowfish.BlockSize {
			cipher.Encrypt(text[at:], text[at:])
		}
	}
	// The format has no room for the last byte.
	return fmt.Sprintf("$2a$%02d$%s%s", cost, bcryptBase64.EncodeToString(salt), bcryptBase64.EncodeToString(text[:len(text)-1])), nil
}
