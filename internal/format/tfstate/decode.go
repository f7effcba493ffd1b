package tfstate

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/juju/errors"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model/limit"
)

const pullAdvice = "`tofu state pull` prints the file that is needed"

const errEncrypted = errors.ConstError("the state is encrypted")

// decode parses a file of format 4, and says what any other is.
func decode(content []byte) (file, error) {
	text, err := asUTF8(content)
	if err != nil {
		return file{}, err
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return file{}, invalid("the file is empty; %s", pullAdvice)
	}
	if offset, refusal := limit.CheckJSON(text); refusal != nil {
		return file{}, errors.Annotate(refusal, position(text, offset))
	}
	var kind struct {
		Version   *int            `json:"version"`
		Encrypted json.RawMessage `json:"encrypted_data"`
		Shown     json.RawMessage `json:"format_version"`
		Backend   json.RawMessage `json:"backend"`
	}
	switch err := json.Unmarshal(text, &kind); {
	case err != nil:
		return file{}, malformed(text, err)
	case kind.Encrypted != nil:
		return file{}, invalid("%w; run `tofu state pull` where the key is configured, and import what that prints", errEncrypted)
	case kind.Shown != nil:
		return file{}, invalid("this is the output of `show -json`, which lacks parts of the state; %s", pullAdvice)
	case kind.Version == nil:
		return file{}, invalid("this is not a state file, as it has no version; %s", pullAdvice)
	case kind.Backend != nil && *kind.Version != formatVersion:
		return file{}, invalid("this file holds the settings of a backend, and not the state in it; %s", pullAdvice)
	case *kind.Version < formatVersion:
		return file{}, invalid("the state has format %d, and only format %d is supported; apply once with a current OpenTofu or Terraform to upgrade it",
			*kind.Version, formatVersion)
	case *kind.Version > formatVersion:
		return file{}, invalid("the state has format %d, and only format %d is supported", *kind.Version, formatVersion)
	}
	var f file
	if err := json.Unmarshal(text, &f); err != nil {
		return file{}, malformed(text, err)
	}
	return f, nil
}

// asUTF8 returns the text of a file that is in UTF-8, or in UTF-16 with a byte order mark,
// which is what Windows PowerShell makes of `tofu state pull > FILE`.
func asUTF8(content []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil {
		return nil, invalid("the file is not text: %v", err)
	}
	offset := len(bundle.ValidPrefix(text))
	switch {
	case bytes.HasPrefix(text, []byte("PK\x03\x04")):
		return nil, invalid("this is a ZIP archive, such as a saved plan, and not a state file; %s", pullAdvice)
	case bytes.HasPrefix(text, []byte("\x1f\x8b")):
		return nil, invalid("the file is compressed with gzip; unpack it first")
	case offset == len(text):
		return text, nil
	case !utf8.FullRune(text[offset:]):
		return nil, cutOff(text)
	}
	// Package json would put U+FFFD in place of these bytes, and so change a value.
	return nil, invalid("%s: the file is not valid UTF-8, and may be in an older encoding such as Windows-1252; save it as UTF-8",
		position(text, offset))
}

// malformed explains an error of package json. It quotes no value, which could be a secret.
func malformed(text []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if errors.Is(json.NewDecoder(bytes.NewReader(text)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF) {
			return cutOff(text)
		}
		return invalid("%s: the file is not valid JSON: %v", position(text, int(syntax.Offset)-1), syntax)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return invalid("this is not a state file, as it is no JSON object; %s", pullAdvice)
		}
		return invalid("%s: %s has the wrong type for a state file", position(text, int(mismatch.Offset)-1), mismatch.Field)
	}
	return invalid("the state is damaged: %v", err)
}

func cutOff(text []byte) error {
	return invalid("%s: the file is cut off; fetch the state again", position(text, len(text)))
}

func position(text []byte, offset int) string {
	line, column := bundle.EndOf(text[:max(0, min(offset, len(text)))])
	return fmt.Sprintf("line %d, column %d", line, column)
}
