package mask

import (
	"encoding/base64"
	"encoding/hex"
	"html"
	"net/url"
	"slices"
	"strings"
)

// spellings returns the other forms in which programs echo a secret: in a URL, quoted for
// a shell, SQL or a page, in hex, and in base64, alone or amid other text as in HTTP's basic
// authentication. A secret that is very short or very long has none.
func spellings(secret string) []string {
	const shortestBase64 = 8 // a shorter stretch turns up by chance
	if len(secret) < shortSecret || len(secret) > maxEncodedSecret {
		return nil
	}
	data := []byte(secret)
	inHex := hex.EncodeToString(data)
	forms := []string{
		url.QueryEscape(secret), url.PathEscape(secret), url.User(secret).String(), html.EscapeString(secret),
		strings.ReplaceAll(secret, "'", `'\''`), strings.ReplaceAll(secret, "'", "''"),
		inHex, strings.ToUpper(inHex),
	}
	for _, encoding := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
		forms = append(forms, encoding.EncodeToString(data))
		// Base64 takes three bytes at a time, and only whole groups do not depend on their neighbours.
		for skip := range 3 {
			if groups := encoding.EncodeToString(data[skip : len(data)-(len(data)-skip)%3]); len(groups) >= shortestBase64 {
				forms = append(forms, groups)
			}
		}
	}
	slices.Sort(forms)
	return slices.DeleteFunc(slices.Compact(forms), func(form string) bool { return form == secret })
}
