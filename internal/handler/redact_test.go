package handler_test

import (
	"encoding/base64"
	"encoding/hex"
	"html"
	"net/url"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/service/diff"
)

func TestAnEncodedEchoIsMaskedInLogsAndInResults(t *testing.T) {
	const secret = "it's ~~~a p@ss/word???"
	echoes := map[string]string{
		"a URL's password": (&url.URL{Scheme: "postgres", User: url.UserPassword("app", secret), Host: "db"}).String(),
		"a query":          "?" + url.Values{"key": {secret}}.Encode(),
		"a shell's trace":  `+ login 'it'\''s ~~~a p@ss/word???'`,
		"SQL":              `PASSWORD 'it''s ~~~a p@ss/word???'`,
		"a page":           "<p>" + html.EscapeString(secret) + "</p>",
		"hex":              hex.EncodeToString([]byte("x" + secret)),
	}
	for _, user := range []string{"a", "ab", "abc"} {
		echoes["basic authentication as "+user] = "Basic " + base64.StdEncoding.EncodeToString([]byte(user+":"+secret))
		echoes["a token's claims for "+user] = base64.RawURLEncoding.EncodeToString([]byte(user + ":" + secret + "}"))
	}
	var log handler.Log
	log.Conceal(secret)
	for name, echo := range echoes {
		// What is left around the mask is too short to hold much of the secret.
		if shown := log.Redact(echo); len(strings.ReplaceAll(shown, "(sensitive)", "")) > len(echo)-len(secret) {
			t.Errorf("%s is logged as %s", name, shown)
		}
		object, err := codec.Encode(cty.ObjectVal(map[string]cty.Value{
			"password": cty.StringVal(secret).Mark(model.Sensitive), "result": cty.StringVal(echo), "id": cty.StringVal("it's 7"),
		}))
		if err != nil {
			t.Fatal(err)
		}
		pair, err := diff.NewPair(model.Value{}, object, nil)
		if err != nil || !pair.After.GetAttr("result").IsMarked() || pair.After.GetAttr("id").IsMarked() {
			t.Errorf("%s is shown as %#v, %v", name, pair.After, err)
		}
	}
}
