package modules_test

import (
	"os"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/fetch/fetchtest"
	"github.com/reeve/reeve/internal/format/bundle"
)

// s3Rig cannot be parallel, because the AWS SDK reads the environment of the process.
type s3Rig struct {
	*rig
	s3 *fetchtest.S3
}

func newS3Rig(t *testing.T, objects files, settings string) s3Rig {
	s, s3 := fetchtest.NewServer(t), fetchtest.NewS3(t, objects)
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "AWS_") {
			t.Setenv(name, "") // This has it restored after the test.
			os.Unsetenv(name)
		}
	}
	for name, value := range s3.Environ() {
		t.Setenv(name, value)
	}
	t.Setenv("AWS_CONFIG_FILE", files{"config": settings}.Write(t, t.TempDir())+"/config")
	t.Setenv("AWS_SHARED_CREDENTIALS_FILE", os.DevNull)
	return s3Rig{&rig{T: t, Server: s, client: s.Client(), cache: t.TempDir()}, s3}
}

func (r s3Rig) givesAs(source, want, signer string) {
	r.Helper()
	r.s3.Signers()
	r.gives(source, "", want)
	if got := r.s3.Signers(); got != signer {
		r.Errorf("%s was asked for by %q, want %q", source, got, signer)
	}
}

func TestS3Archives(t *testing.T) {
	one, two := files{"main.tf": "one"}.Zip(t), files{"main.tf": "two", "sub/main.tf": "sub"}.Zip(t)
	r := newS3Rig(t, files{"b/m/net.zip": string(two), "b/m/net.zip@1": string(one), "b/m/net.zip@null": string(one), "b/plain": string(one)}, "")
	r.givesAs("s3::https://s3.amazonaws.com/b/m/net.zip", "two", "variable us-east-1")
	r.givesAs("s3::https://s3-eu-west-1.amazonaws.com/b/m/net.zip//sub", "sub", "variable eu-west-1")
	r.givesAs("b.s3.eu-north-1.amazonaws.com/plain?archive=zip", "one", "variable eu-north-1")
	r.givesAs(r.PublishModule("acme/net/any", "1.0.0", "s3::https://b.s3-us-west-2.amazonaws.com/m/net.zip"), "two", "variable us-west-2")

	const source = "b.s3.amazonaws.com/m/net.zip"
	for query, want := range map[string]string{"?version=1": "one", "?checksum=sha256:" + bundle.Sum(two): "two"} {
		r.givesAs(source+query, want, "variable us-east-1")
		r.givesAs(source+query, want, "")
	}
	r.gives(source+"?version=null", "", "one")
	r.s3.Put("b/m/net.zip@null", string(two))
	r.gives(source+"?version=null", "", "two")
	r.s3.Put("b/m/net.zip", string(one))
	r.gives(source, "", "one")
	r.refuses(source+"?version=2", "", "NoSuchKey")
	r.refuses(source+"?checksum="+strings.Repeat("0", 64), "", "the archive's checksum is")

	other := fetchtest.NewS3(t, files{"b/net.zip": string(two)})
	r.gives("s3::"+other.URL+"/b/net.zip?region=home", "", "two")
	if got := other.Signers(); got != "variable home" {
		t.Errorf("the source's own server was asked by %q", got)
	}
}

func TestS3Folders(t *testing.T) {
	r := newS3Rig(t, files{
		"b/net/": "", "b/net/main.tf": "net", "b/net/a b.txt": "", "b/net/sub/main.tf": "sub", "b/network/other.tf": "",
		"b/out/../../main.tf": "",
	}, "")
	r.holds(r.gives("b.s3.amazonaws.com/net", "", "net"), "a b.txt main.tf sub/main.tf")
	r.gives("s3::"+r.s3.URL+"/b/net/", "", "net")
	r.gives("s3::"+r.s3.URL+"/b/net//sub", "", "sub")
	r.refuses("b.s3.amazonaws.com/ne", "", "getting https://b.s3.amazonaws.com/ne: no object's key starts with ne/")
	r.refuses("b.s3.amazonaws.com/out", "", `the key "out/../../main.tf" leads out of the folder`)
}

func TestS3Credentials(t *testing.T) {
	r := newS3Rig(t, files{"b/net/main.tf": "net"}, `
[profile team]
aws_access_key_id = team
aws_secret_access_key = s3cret
region = eu-south-1

[profile broken]
credential_process = echo s3cret
`)
	const source = "b.s3.amazonaws.com/net"
	r.givesAs(source+"?aws_access_key_id=source&aws_access_key_secret=s3cret", "net", "source us-east-1")
	r.givesAs(source+"?aws_profile=team", "net", "team eu-south-1")
	r.givesAs("b.s3.eu-west-1.amazonaws.com/net?aws_profile=team", "net", "team eu-west-1")
	r.refuses(source+"?aws_access_key_id=stranger&aws_access_key_secret=s3cret&aws_access_token=s3cret", "", "AccessDenied")
	r.refuses(source+"?aws_profile=none", "", "reading the AWS settings")
	r.refuses(source+"?aws_profile=broken", "", "the credential_process of the AWS profile failed")

	t.Setenv("AWS_ACCESS_KEY_ID", "")
	t.Setenv("AWS_PROFILE", "team")
	r.givesAs(source, "net", "team us-east-1")
}
