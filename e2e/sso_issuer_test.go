package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os/exec"
	"strings"
	"testing"

	"github.com/reeve/reeve/e2e/internal/rig"
	"github.com/reeve/reeve/internal/system/spawn"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

// issuer is a real Vault on a loopback port. Its OIDC provider vouches for people, and its
// identity tokens stand for those of a CI platform.
type issuer struct {
	t                  *testing.T
	api                string
	peopleURL, jobsURL string
	clientID, secret   string
}

// vaultAnswer has the fields of Vault's answers that the tests read.
type vaultAnswer struct {
	Code, State string
	Auth        struct {
		Token  string `json:"client_token"`
		Entity string `json:"entity_id"`
	}
	Data struct {
		Token    string
		ClientID string `json:"client_id"`
		Secret   string `json:"client_secret"`
	}
}

func startIssuer(t *testing.T, r *rig.Rig, callback string) *issuer {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	address := listener.Addr().String()
	check(t, listener.Close())
	r.Write("vault.hcl", "disable_clustering = true\n") // which would take the next port too
	vault := exec.Command(testenv.Program(t, "vault"), "server", "-dev", "-dev-no-store-token", "-dev-root-token-id=root",
		"-dev-listen-address="+address, "-config="+r.Path("vault.hcl"))
	vault.Env = []string{"HOME=" + r.Path("home")}
	check(t, spawn.Start(vault))
	t.Cleanup(func() {
		check(t, vault.Process.Kill())
		_ = vault.Wait() // it was killed
	})
	api := "http://" + address + "/v1/"
	i := &issuer{t: t, api: api, peopleURL: api + "identity/oidc/provider/staff", jobsURL: api + "identity/oidc"}
	r.Eventually("Vault has started", func() bool {
		_, err := i.try("root", "secret/config", "") // it mounts that last
		return err == nil
	})

	i.write("sys/auth/userpass", `{"type": "userpass"}`)
	i.write("identity/oidc/scope/profile", `{"template": "{\"preferred_username\": {{identity.entity.metadata.name}}}"}`)
	i.write("identity/oidc/scope/groups", `{"template": "{\"groups\": {{identity.entity.groups.names}}}"}`)
	i.write("identity/oidc/client/reeve", fmt.Sprintf(`{"redirect_uris": [%q], "assignments": ["allow_all"]}`, callback))
	i.write("identity/oidc/provider/staff", `{"allowed_client_ids": ["*"], "scopes_supported": ["profile", "groups"]}`)
	client := i.call("root", "identity/oidc/client/reeve", "").Data
	i.clientID, i.secret = client.ClientID, client.Secret
	i.write("sys/policy/job", `{"policy": "path \"identity/oidc/token/*\" { capabilities = [\"read\"] }"}`)
	return i
}

// try calls Vault: a GET, or a POST if there is a body.
func (i *issuer) try(token, path, body string) (answer vaultAnswer, _ error) {
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	request, err := http.NewRequest(method, i.api+path, strings.NewReader(body))
	if err != nil {
		return answer, err
	}
	request.Close = true
	request.Header.Set("X-Vault-Token", token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return answer, err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode >= http.StatusBadRequest {
		return answer, fmt.Errorf("%s: %s: %s", path, response.Status, data)
	}
	if len(data) == 0 {
		return answer, nil
	}
	return answer, json.Unmarshal(data, &answer)
}

func (i *issuer) call(token, path, body string) vaultAnswer {
	i.t.Helper()
	answer, err := i.try(token, path, body)
	check(i.t, err)
	return answer
}

func (i *issuer) write(path, body string) {
	i.t.Helper()
	i.call("root", path, body)
}

// account is someone who has logged in to Vault.
type account struct{ token, subject string }

// account makes someone whom Vault calls by a name.
func (i *issuer) account(login, name string) account {
	i.t.Helper()
	i.write("auth/userpass/users/"+login, `{"password": "p", "token_policies": "job"}`)
	auth := i.call("", "auth/userpass/login/"+login, `{"password": "p"}`).Auth
	a := account{auth.Token, auth.Entity}
	i.rename(a, name)
	return a
}

func (i *issuer) rename(a account, name string) {
	i.t.Helper()
	i.write("identity/entity/id/"+a.subject, fmt.Sprintf(`{"metadata": {"name": %q}}`, name))
}

func (i *issuer) setGroup(name string, members ...account) {
	i.t.Helper()
	var subjects []string
	for _, member := range members {
		subjects = append(subjects, member.subject)
	}
	i.write("identity/group/name/"+name, fmt.Sprintf(`{"member_entity_ids": %q}`, strings.Join(subjects, ",")))
}

// authorize does what the script on Vault's sign-in page does, and returns where that sends the browser.
func (i *issuer) authorize(a account, page *url.URL) string {
	i.t.Helper()
	same(i.t, "the issuer's page", page.Path, "/ui/vault/identity/oidc/provider/staff/authorize")
	answer := i.call(a.token, "identity/oidc/provider/staff/authorize?"+page.RawQuery, "")
	return page.Query().Get("redirect_uri") + "?" + url.Values{"code": {answer.Code}, "state": {answer.State}}.Encode()
}

// jobToken returns an ID token with an audience, and the claim ref.
func (i *issuer) jobToken(a account, audience, ref string) string {
	i.t.Helper()
	i.write("identity/oidc/role/ci", fmt.Sprintf(`{"key": "default", "ttl": "1h", "client_id": %q, "template": %q}`, audience, fmt.Sprintf(`{"ref": %q}`, ref)))
	return i.call(a.token, "identity/oidc/token/ci", "").Data.Token
}
