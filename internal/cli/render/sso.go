package render

import (
	"fmt"
	"strings"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/security/sso"
)

// Issuers is a table of issuers, and one of their rules.
func Issuers(issuers []*adminv1.Issuer) string {
	text := table("NAME FOR URL AUDIENCE TTL", issuers, func(i *adminv1.Issuer) []string {
		serves := "people"
		if i.GetForJobs() {
			serves = "jobs"
		}
		return []string{i.GetName(), serves, i.GetIssuerUrl(), i.GetAudience(), i.GetLifetime().AsDuration().String()}
	})
	var rules [][]string
	for _, i := range issuers {
		for _, rule := range i.GetRules() {
			rules = append(rules, []string{i.GetName(), rule.GetRole() + " " + grantScope(rule.GetEnvironment(), ""), sso.Condition(rule.GetClaims()).String()})
		}
	}
	return text + section("Rules", columns(rules))
}

// IssuerSet says what is left to do once an issuer is set.
func IssuerSet(request *adminv1.SetIssuerRequest, response *adminv1.SetIssuerResponse) string {
	name, url := request.GetName(), response.GetAdminUrl()
	steps := [][]string{
		{"Redirect URI to register there:", response.GetCallbackUrl()},
		{"To give roles:", "reeve sso grant " + name + " ROLE --group GROUP"},
		{"To sign in:", "open the console, or run reeve login --sso " + url},
	}
	if request.GetForJobs() {
		steps = [][]string{
			{"To give roles:", "reeve sso grant " + name + " ROLE --claim NAME=VALUE"},
			{"To sign in:", "pipe the job's ID token into reeve login --job " + url},
		}
	}
	if strings.HasPrefix(url, "https:") {
		steps = append(steps, []string{"If no proxy serves that URL:", "add --fingerprint " + response.GetFingerprint()})
	}
	return "The issuer " + name + " is set.\n" + indent("  ", columns(steps))
}

// RuleSet says what a rule now does.
func RuleSet(request *adminv1.SetRuleRequest) string {
	who := fmt.Sprintf("signs in through %s with %v", request.GetIssuer(), sso.Condition(request.GetClaims()))
	scope := grantScope(request.GetEnvironment(), "")
	if request.GetRole() == "none" {
		return fmt.Sprintf("Removed the rule %s for whoever %s.\n", scope, who)
	}
	return fmt.Sprintf("Whoever %s is %s %s.\n", who, request.GetRole(), scope)
}

// SignedIn says whose token a sign-in has given.
func SignedIn(issued *adminv1.IssuedToken) string {
	return fmt.Sprintf("Signed in as %s, until %s.", oneLine(issued.GetUser()), localTime(issued.GetExpires()))
}
