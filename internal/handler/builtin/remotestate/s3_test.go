package remotestate_test

import (
	"crypto/md5"
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/model"
)

var signedBy = regexp.MustCompile(`Credential=(\w+)/\d+/([\w-]+)/`)

// answerAsAWS plays S3 and STS. The id in each state says who asked for it, and for what.
func answerAsAWS(w http.ResponseWriter, r *http.Request) {
	signer := signedBy.FindStringSubmatch(r.Header.Get("Authorization"))
	refuse := func(status int, code, message string) {
		w.WriteHeader(status)
		fmt.Fprintf(w, "<Error><Code>%s</Code><Message>%s</Message></Error>", code, message)
	}
	switch {
	case signer == nil || signer[1] == "REVOKED":
		refuse(http.StatusForbidden, "InvalidAccessKeyId", "who is "+r.Header.Get("Authorization"))
	case r.FormValue("Action") == "GetCallerIdentity":
		fmt.Fprint(w, "<Response><GetCallerIdentityResult><Account>111</Account></GetCallerIdentityResult></Response>")
	case r.FormValue("Action") == "AssumeRole":
		fmt.Fprintf(w, `<Response><AssumeRoleResult><Credentials><AccessKeyId>%s</AccessKeyId><SecretAccessKey>s</SecretAccessKey>
			<SessionToken>t</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration></Credentials></AssumeRoleResult></Response>`,
			strings.Join([]string{signer[1], r.FormValue("RoleArn"), r.FormValue("ExternalId"), r.FormValue("Tags.member.1.Value")}, "_"))
	case strings.Contains(r.URL.Path, "missing"):
		refuse(http.StatusNotFound, "NoSuchKey", "")
	case strings.HasPrefix(r.URL.Path, "/gone/"):
		refuse(http.StatusNotFound, "NoSuchBucket", "")
	default:
		id := strings.Join([]string{signer[1], signer[2], r.URL.Path, r.Header.Get("X-Amz-Server-Side-Encryption-Customer-Key-Md5")}, " ")
		fmt.Fprint(w, stateOf(strings.TrimSpace(id)))
	}
}

// isolateAWS leaves the SDK nothing but dummy keys and a loopback endpoint.
func isolateAWS(t *testing.T, endpoint string) {
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "AWS_") {
			t.Setenv(name, "")
		}
	}
	for name, value := range map[string]string{
		"AWS_ENDPOINT_URL": endpoint, "AWS_EC2_METADATA_DISABLED": "true", "AWS_REGION": "us-east-1",
		"AWS_ACCESS_KEY_ID": "INHERITED", "AWS_SECRET_ACCESS_KEY": "dummy", "HOME": t.TempDir(),
		"AWS_SHARED_CREDENTIALS_FILE": os.DevNull, "AWS_CONFIG_FILE": os.DevNull,
	} {
		t.Setenv(name, value)
	}
}

const inBucket = `backend = "s3", config = {bucket = "b", key = "k", `

func TestS3Objects(t *testing.T) {
	isolateAWS(t, serve(t, answerAsAWS))
	read(t, inBucket+`dynamodb_table = "locks", use_lockfile = true, encrypt = true}`).gives("INHERITED us-east-1 /b/k").masks()
	read(t, inBucket+`region = "eu-west-1"}, workspace = "a b?c#d"`).gives("INHERITED eu-west-1 /b/env:/a b?c#d/k")
	read(t, inBucket+`workspace_key_prefix = "stages"}, workspace = "blue"`).gives("INHERITED us-east-1 /b/stages/blue/k")
	read(t, inBucket+`workspace_key_prefix = ""}, workspace = "blue"`).gives("INHERITED us-east-1 /b/blue/k")
	read(t, inBucket+`}, workspace = "missing", defaults = {id = "default"}`).fails("no stored state was found at s3://b/env:/missing/k")
	read(t, `backend = "s3", config = {bucket = "gone", key = "k"}`).fails("s3://gone/k", "NoSuchBucket")

	key := []byte(strings.Repeat("k", 32))
	sum := md5.Sum(key)
	read(t, inBucket+`encrypt = true, sse_customer_key = %q}`, base64.StdEncoding.EncodeToString(key)).
		gives("INHERITED us-east-1 /b/k " + base64.StdEncoding.EncodeToString(sum[:])).masks("config.sse_customer_key")
	read(t, inBucket+`encrypt = true, sse_customer_key = "hunter2"}`).fails("32 bytes").Hides("hunter2")
	t.Setenv("AWS_REGION", "")
	read(t, inBucket+`}`).fails(`"region" is required`)
}

func TestS3Identities(t *testing.T) {
	isolateAWS(t, serve(t, answerAsAWS))
	// The state repeats the key that asked for it, so its output is masked too.
	given := read(t, inBucket+`access_key = "GIVEN", secret_key = "hunter2"}`)
	given.masks("config.access_key", "config.secret_key", "outputs.id")
	if id, _ := given.Did(model.Unchanged).Attr("outputs").GetAttr("id").Unmark(); id.AsString() != "GIVEN us-east-1 /b/k" {
		t.Fatalf("read %q", id.AsString())
	}
	read(t, inBucket+`access_key = "REVOKED", secret_key = "hunter2"}`).fails("InvalidAccessKeyId").Hides("REVOKED")
	read(t, inBucket+`access_key = "GIVEN"}`).fails("must be set together")

	write(t, os.Getenv("HOME")+"/keys", "[ann]\naws_access_key_id = ANN\naws_secret_access_key = dummy\n")
	read(t, inBucket+`profile = "ann", shared_credentials_files = ["~/keys"]}`).gives("ANN us-east-1 /b/k")
	readIn(t, os.Getenv("HOME"), inBucket+`profile = "ann", shared_credentials_file = "keys"}`).gives("ANN us-east-1 /b/k")
	read(t, inBucket+`profile = "bob"}`).fails("bob")
	write(t, os.Getenv("HOME")+"/config", "[profile broken]\ncredential_process = echo printed-by-the-program\n")
	read(t, inBucket+`profile = "broken", shared_config_files = ["~/config"]}`).fails("credential").Hides("printed-by-the-program")

	read(t, inBucket+`assume_role = {role_arn = "new", external_id = "x", tags = {a = "y"}}}`).gives("INHERITED_new_x_y us-east-1 /b/k")
	read(t, inBucket+`role_arn = "old", external_id = "x", assume_role_tags = {a = "y"}}`).gives("INHERITED_old_x_y us-east-1 /b/k")
	read(t, inBucket+`allowed_account_ids = ["111"]}`).gives("INHERITED us-east-1 /b/k")
	read(t, inBucket+`allowed_account_ids = ["222"]}`).fails(`111 is not in "allowed_account_ids"`)
	read(t, inBucket+`forbidden_account_ids = [111]}`).fails(`111 is in "forbidden_account_ids"`)
}

func TestS3Endpoints(t *testing.T) {
	isolateAWS(t, serve(t, http.NotFound))
	ca := newCA(t)
	secure, plain := serveTLS(t, ca.ServerTLS(), answerAsAWS), serve(t, answerAsAWS)
	const id = "INHERITED us-east-1 /b/k"
	read(t, inBucket+`endpoints = {s3 = %q, sts = %[1]q}, allowed_account_ids = ["111"]}`, plain).gives(id)
	read(t, inBucket+`endpoint = %q, max_retries = 1}`, secure).fails("unknown authority")
	read(t, inBucket+`endpoint = %q, insecure = true}`, strings.TrimPrefix(secure, "https://")).gives(id)
	read(t, inBucket+`endpoint = %q, custom_ca_bundle = %q}`, secure, write(t, t.TempDir()+"/ca.crt", string(ca.CertificatePEM()))).gives(id)
	t.Setenv("AWS_S3_ENDPOINT", plain)
	read(t, inBucket+`}`).gives(id)
}
