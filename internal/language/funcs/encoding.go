package funcs

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"io"
	"net/url"
	"unicode/utf8"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"

	"github.com/reeve/reeve/internal/model/limit"
)

func toBase64(data []byte) string { return base64.StdEncoding.EncodeToString(data) }

// fromBase64's error gives a position and nothing of the input.
func fromBase64(s string) ([]byte, error) { return base64.StdEncoding.DecodeString(s) }

func base64Encode(s string) (string, error) { return toBase64([]byte(s)), nil }

func base64Decode(s string) (string, error) {
	data, err := fromBase64(s)
	if err != nil {
		return "", err
	}
	if !utf8.Valid(data) {
		return "", errors.New("the decoded bytes are not UTF-8 text")
	}
	return string(data), nil
}

func base64Gzip(s string) (string, error) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := io.WriteString(w, s)
	// The flush adds an empty block. OpenTofu's result has it, and other bytes would
	// replace every machine whose user data came from this function.
	if err := cmp.Or(err, w.Flush(), w.Close()); err != nil {
		return "", errors.Trace(err)
	}
	return toBase64(packed.Bytes()), nil
}

func base64Gunzip(s string) (string, error) {
	packed, err := fromBase64(s)
	if err != nil {
		return "", err
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return "", errors.Annotate(err, "the decoded bytes are not gzip data")
	}
	data, err := io.ReadAll(io.LimitReader(r, limit.ValueSize.Get()+1))
	if err != nil {
		return "", errors.Annotate(err, "the gzip data is damaged")
	}
	if int64(len(data)) > limit.ValueSize.Get() {
		return "", limit.TooLarge()
	}
	return string(data), nil
}

func urlEncode(s string) (string, error) { return url.QueryEscape(s), nil }

func urlDecode(s string) (string, error) {
	decoded, err := url.QueryUnescape(s)
	if err != nil {
		return "", errors.New("each % must be followed by two hexadecimal digits")
	}
	return decoded, nil
}

var textEncodeBase64Func = typed(cty.String, stringParams("string", "encoding"), func(args []cty.Value) (cty.Value, error) {
	charset, err := charsetArg(args, 1)
	if err != nil {
		return cty.NilVal, err
	}
	data, err := charset.NewEncoder().Bytes([]byte(args[0].AsString()))
	if err != nil {
		return cty.NilVal, function.NewArgErrorf(0, "the string has characters that this encoding lacks")
	}
	return cty.StringVal(toBase64(data)), nil
})

var textDecodeBase64Func = typed(cty.String, stringParams("source", "encoding"), func(args []cty.Value) (cty.Value, error) {
	charset, err := charsetArg(args, 1)
	if err != nil {
		return cty.NilVal, err
	}
	data, err := fromBase64(args[0].AsString())
	if err != nil {
		return cty.NilVal, function.NewArgError(0, err)
	}
	// Decoders do not fail on what they cannot read; they replace it.
	text, err := charset.NewDecoder().Bytes(data)
	if err != nil || bytes.ContainsRune(text, utf8.RuneError) {
		return cty.NilVal, function.NewArgErrorf(0, "the decoded bytes are not text in this encoding")
	}
	return cty.StringVal(string(text)), nil
})

func charsetArg(args []cty.Value, i int) (encoding.Encoding, error) {
	charset, err := ianaindex.IANA.Encoding(args[i].AsString())
	if err != nil || charset == nil {
		return nil, function.NewArgErrorf(i, `the IANA name of a supported encoding is required, such as "UTF-16LE"`)
	}
	return charset, nil
}
