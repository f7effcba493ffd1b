package sso

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Claims is what an issuer says of someone, as text. A list has several values, and the
// members of an object go by names with a dot, such as realm_access.roles.
type Claims map[string][]string

func parseClaims(payload json.RawMessage) (Claims, error) {
	decoder := json.NewDecoder(bytes.NewReader(payload))
	decoder.UseNumber() // or a long id would be rounded
	var members map[string]any
	if err := decoder.Decode(&members); err != nil {
		return nil, err
	}
	claims := Claims{}
	for name, value := range members {
		claims.add(name, value)
	}
	return claims, nil
}

func (c Claims) add(name string, value any) {
	switch value := value.(type) {
	case nil:
	case []any:
		for _, item := range value {
			c.add(name, item)
		}
	case map[string]any:
		for key, member := range value {
			c.add(name+"."+key, member)
		}
	default:
		c[name] = append(c[name], fmt.Sprint(value))
	}
}

// First returns a claim's first value, or "".
func (c Claims) First(name string) string {
	if len(c[name]) == 0 {
		return ""
	}
	return c[name][0]
}

// Condition maps the names of claims to patterns, in which * stands for any text.
type Condition map[string]string

// Holds reports whether every pattern matches the whole of some value of its claim. An email address
// counts only if the issuer has verified it, since many let their users type in any.
func (c Condition) Holds(claims Claims) bool {
	for name, pattern := range c {
		if name == "email" && claims.First("email_verified") != "true" {
			return false
		}
		matcher, err := regexp.Compile(`(?s)^` + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, `.*`) + `$`)
		if err != nil || !slices.ContainsFunc(claims[name], matcher.MatchString) {
			return false
		}
	}
	return len(c) > 0
}

// IsOpen reports whether the condition asks for nothing that tells one holder of the issuer's tokens from another.
func (c Condition) IsOpen() bool {
	for name, pattern := range c {
		if name != "iss" && name != "aud" && strings.Trim(pattern, "*") != "" {
			return false
		}
	}
	return true
}

// String returns the pairs as NAME=PATTERN, by name.
func (c Condition) String() string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(c)) {
		pairs = append(pairs, name+"="+c[name])
	}
	return strings.Join(pairs, " ")
}
