package sso

import (
	"testing"
)

func TestAConditionMatchesWholeValuesOfVerifiedClaims(t *testing.T) {
	claims, err := parseClaims([]byte(`{
		"sub": "repo:acme/infra:ref:refs/heads/main", "groups": ["dev", "ops.eu"], "id": 90071992547409931, "protected": true,
		"realm": {"roles": ["deploy"]}, "email": "eve@acme.example", "email_verified": false, "branch": "x\nmain", "nothing": null}`))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		condition Condition
		holds     bool
	}{
		{Condition{"groups": "dev"}, true},
		{Condition{"sub": "repo:acme/*:ref:refs/heads/main", "protected": "true"}, true},
		{Condition{"id": "90071992547409931", "realm.roles": "deploy"}, true},
		{Condition{"groups": "dev", "protected": "false"}, false},
		{Condition{"groups": "de"}, false},
		{Condition{"groups": "Dev"}, false},
		{Condition{"groups": "d.v"}, false},
		{Condition{"branch": "main"}, false},
		{Condition{"nothing": "*"}, false},
		{Condition{"email": "*@acme.example"}, false},
		{Condition{}, false},
	} {
		if got := c.condition.Holds(claims); got != c.holds {
			t.Errorf("%v: got %v", c.condition, got)
		}
	}
	if claims["email_verified"] = []string{"true"}; !(Condition{"email": "*@acme.example"}).Holds(claims) {
		t.Error("a verified address does not count")
	}
}

func TestOnlyLoopbackGoesWithoutTLS(t *testing.T) {
	for address, accepted := range map[string]bool{
		"https://id.example/realms/a": true, "http://127.0.0.1:8200": true, "http://[::1]": true, "http://localhost:1": true,
		"http://id.example": false, "http://localhost.example": false, "id.example": false, "ftp://localhost": false,
		"https://a:b@id.example": false, "https://id.example?a": false, "": false,
	} {
		if err := CheckURL("it", address); (err == nil) != accepted {
			t.Errorf("%q: %v", address, err)
		}
	}
}
