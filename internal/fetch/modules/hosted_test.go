package modules_test

import (
	"fmt"
	"net/http"
	"testing"
)

func TestARegistryThatHostsItsPackages(t *testing.T) {
	r := newRig(t)
	r.cache = ""
	source := r.PublishModule("acme/net/any", "1.0.0", "")
	answer := func(location, useCredentials string) {
		r.Serve("/modules/acme/net/any/1.0.0/download", fmt.Appendf(nil, `{"location": %q, "use_registry_credentials": %s}`, location, useCredentials))
	}
	serve := func(path, authorization string, archive []byte) {
		r.Handle(path, func(w http.ResponseWriter, request *http.Request) {
			if request.Header.Get("Authorization") != authorization {
				w.WriteHeader(http.StatusUnauthorized)
				return
			}
			_, _ = w.Write(archive)
		})
	}
	serve("/modules/acme/net/any/1.0.0/package", "Bearer s3cret", files{"sub/main.tf": "private"}.TarGz(t))
	serve("/signed.zip", "", files{"main.tf": "signed"}.TarGz(t))

	answer("package", "true")
	r.refuses(source, "", "401 Unauthorized; give a token for "+r.Host)
	r.client = r.Client("HOME=" + files{
		".tofurc": fmt.Sprintf(`credentials %q { token = "s3cret" }`, r.Host),
		".netrc":  "machine " + r.Host + " login me password s3cret",
	}.Write(t, t.TempDir()))
	r.gives(source+"//sub", "", "private")
	answer(r.URL+"/signed.zip?checksum=of-the-server", "false")
	r.gives(source, "", "signed")

	for _, c := range []struct{ location, useCredentials, want string }{
		{"package?key=s3cret", "false", "/1.0.0/package: 401 Unauthorized"},
		{"package", "null", "neither true nor false"},
		{"", "true", "must be an http or https URL"},
		{"git::" + r.URL + "/net.git", "true", "must be an http or https URL"},
		{"package#part", "true", "with no fragment"},
		{"http://corp.example/package", "true", "plain http is only for loopback"},
		{r.Serve("/page", []byte("<html>")), "true", "/page: it is not a zip"},
	} {
		answer(c.location, c.useCredentials)
		r.refuses(source, "", c.want)
	}
}
