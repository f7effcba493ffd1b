package mask_test

import (
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/mask"
)

func TestFinderTellsACopyFromALikeness(t *testing.T) {
	const values = "\"db\":\n  \"password\": \"hunter2\"\n  \"pin\": 7\n\"image\": \"nginx\"\n\"region\": \"us-east-1\"\n"
	for _, c := range []struct {
		secret, result string
		isCopy         bool
	}{
		{values, `{"db":{"pin":7}}`, true},
		{values, "kind: Secret\n---\ndata:\n  password: aHVudGVyMg==\n", true},
		{values, "Sign in with hunter2.", true},
		{values, "nginx", false},
		{values, "arn:aws:secretsmanager:us-east-1:1:secret:db", false},
		{values, `{"replicas":7}`, false},
		{`{"anything": "JBSWY3DPEHPK3PXP"}`, "id-JBSWY3DPEHPK3PXP", true},
		{"postgres://app:hunter2@db1.example.com/shop", "hunter2", true},
		{"postgres://app:hunter2@db1.example.com/shop", "db1.example.com", false},
		{"pässword", `{"a": "p\u00e4ssword"}`, true},
		{"1", "1", true},
		{"1", "v1.1", false},
		{"1", "10", false},
	} {
		var finder mask.Finder
		finder.Learn(cty.StringVal(c.secret), []model.Path{{}})
		object := cty.ObjectVal(map[string]cty.Value{"result": cty.StringVal(c.result), "revision": cty.NumberIntVal(1)})
		found := append(finder.Find(object), finder.FindShort(object)...)
		if c.isCopy != (len(found) > 0) || len(found) > 1 {
			t.Errorf("for the secret %q, the result %q has copies at %v", c.secret, c.result, found)
		}
	}
}
