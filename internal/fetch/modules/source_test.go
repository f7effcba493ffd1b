package modules

import (
	"fmt"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for source, want := range map[string]string{
		"acme/net/aws":                     "registry registry.opentofu.org/acme/net/aws .",
		"acme/net/aws//modules/vpc":        "registry registry.opentofu.org/acme/net/aws modules/vpc",
		"registry.terraform.io/acme/n/aws": "registry registry.terraform.io/acme/n/aws .",
		"Corp.example:8443/acme/net/aws":   "registry corp.example:8443/acme/net/aws .",

		"github.com/acme/net":                         "git https://github.com/acme/net.git@ .",
		"github.com/acme/net/a/b?ref=v1":              "git https://github.com/acme/net.git@v1 a/b",
		"github.com/acme/net/a":                       "git https://github.com/acme/net.git@ a",
		"git::github.com/acme/net.git//a?ref=fix/one": "git https://github.com/acme/net.git@fix/one a",
		"bitbucket.org/acme/net":                      "git https://bitbucket.org/acme/net.git@ .",
		"git@github.com:acme/net.git//a?depth=1":      "git ssh://git@github.com/acme/net.git@ a",
		"git::git@corp.example:/srv/net.git":          "git ssh://git@corp.example/srv/net.git@ .",
		"git::codecommit://me@net//a?ref=v1":          "git codecommit://me@net@v1 a",
		"git::codecommit::eu-west-1://net//a":         "git codecommit::eu-west-1://net@ a",
		"git::me@corp.example:net.git":                "git me@corp.example:net.git@ .",
		"git::ssh://me@corp.example:22/net.git//a/":   "git ssh://me@corp.example:22/net.git@ a",
		"git::file:///srv/net//a":                     "git file:///srv/net@ a",

		"https://corp.example/n.tgz//*?b=%2f&a=1": "archive tar.gz https://corp.example/n.tgz?b=%2f&a=1 *",
		"https://corp.example/n?archive=zip":      "archive zip https://corp.example/n .",
		"/srv/n.tar.xz":                           "archive tar.xz file:///srv/n.tar.xz .",
		"https://corp.example/n?a=1":              "page https://corp.example/n?a=1&terraform-get=1 .",
		"/srv/modules//net":                       "folder /srv/modules net",

		"s3::https://s3.amazonaws.com/b/m/n.zip":        "s3 zip ||b|m/n.zip .",
		"s3-eu-west-1.amazonaws.com/b/n.tgz//a":         "s3 tar.gz |eu-west-1|b|n.tgz a",
		"s3::http://s3.eu-west-1.amazonaws.com/b/n.zip": "s3 zip |eu-west-1|b|n.zip .",
		"s3::b.s3-eu-west-1.amazonaws.com/n%20m.zip":    "s3 zip |eu-west-1|b|n m.zip .",
		"s3://a.b.s3.cn-north-1.amazonaws.com.cn/n.zip": "s3 zip |cn-north-1|a.b|n.zip .",
		"s3::http://corp.example:9000/b/n.zip?region=r": "s3 zip http://corp.example:9000|r|b|n.zip .",
	} {
		o, folder, err := parse(source, "")
		var got string
		switch o := o.(type) {
		case registryOrigin:
			got = "registry " + o.String()
		case gitOrigin:
			got = "git " + o.repository + "@" + o.ref
		case archiveOrigin:
			switch file := o.file.(type) {
			case urlFile:
				got = fmt.Sprint("archive ", o.format, " ", &file.url)
			case s3File:
				got = fmt.Sprintf("s3 %s %s|%s|%s|%s", o.format, file.endpoint, file.region, file.bucket, file.key)
			}
		case pageOrigin:
			got = "page " + o.url.String()
		case folderOrigin:
			got = "folder " + o.String()
		}
		if got += " " + folder; got != want || err != nil {
			t.Errorf("%s\n  got  %s, %v\n  want %s", source, got, err, want)
		}
	}
}

func TestParseRefusals(t *testing.T) {
	for source, want := range map[string]string{
		"s3::https://corp.example/n.zip":      "both a bucket and a key",
		"s3://b/m/n.zip":                      "write an S3 source as a URL",
		"sqs.eu-west-1.amazonaws.com/b/n.zip": "is not a host of S3",
		"b.s3.amazonaws.com/n?version=1":      "only an archive can have a version",

		"b.s3.amazonaws.com/n?aws_access_key_secret=s3cret": "needs both aws_access_key_id",

		"gcs::https://corp.example/n.zip":          "not support gcs sources",
		"www.googleapis.com/storage/v1/b/n.zip":    "not support gcs sources",
		"hg::https://corp.example/n":               "not support hg sources",
		"oci://corp.example/n":                     "not support oci sources",
		"modules/net":                              "a local path starts with ./",
		"github.com/acme":                          "OWNER/REPOSITORY",
		"git::--upload-pack=x":                     "write the repository as",
		"git::-x@h:p":                              "write the repository as",
		"git::ext::program":                        "git over ext",
		"git::fd::0":                               "git over fd",
		"git@-x:p":                                 "write the repository as",
		"git::ssh://-option/n":                     "not a valid URL",
		"git::ssh://git:s3cret@corp.example:a/n":   "only a port",
		"git::https://corp.example/n?ref=--force":  "is not a branch, tag or commit",
		"git::https://corp.example/n?depth=all":    "not a number",
		"git::https://corp.example/n?sshkey=s3cre": "?sshkey=",
		"git::https://corp.example/n//../x":        "leads out of the package",
		"https://corp.example/n?archive=rar":       "archive=rar",
		"https://corp.example/n.zip?checksum=ab":   "sha256:HEX",
		"https:///n.zip":                           "not a valid URL",

		"https://corp.example/n?checksum=" + strings.Repeat("0", 64): "only an archive",
	} {
		if _, _, err := parse(source, ""); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cre") {
			t.Errorf("%s\n  got  %v\n  want %s", source, err, want)
		}
	}
	if _, _, err := parse("github.com/acme/net", "1.0.0"); err == nil || !strings.Contains(err.Error(), "remove the version") {
		t.Errorf("a version on git: %v", err)
	}
}
