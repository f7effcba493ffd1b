package fetch_test

import (
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/fetch"
	"github.com/reeve/reeve/internal/fetch/fetchtest"
)

// methodsFor returns a provider's methods in short, for the files in a home folder.
func methodsFor(t *testing.T, home fetchtest.Files, source string) (string, error) {
	address, err := fetch.ParseProviderAddress(source)
	must(t, err)
	methods, err := (&fetch.Client{Environ: []string{"HOME=" + home.Write(t, t.TempDir())}}).InstallationMethods(address)
	var names []string
	for _, method := range methods {
		name := string(method.Kind) + method.Path
		if method.URL != nil {
			name += method.URL.Path
		}
		names = append(names, name)
	}
	return strings.Join(names, " "), err
}

func TestInstallationMethods(t *testing.T) {
	native := fetchtest.Files{".terraformrc": `
		provider_installation {
		  dev_overrides { "acme/mine" = "/src" }
		  filesystem_mirror {
		    path    = "/corp"
		    include = ["Corp.example/*/*", "hashicorp/AWS"]
		  }
		  network_mirror {
		    url     = "https://corp.example/public"
		    include = ["registry.terraform.io/*/*"]
		    exclude = ["acme/*"]
		    download_retry_count = 2
		  }
		  direct { exclude = ["corp.example/*/*", "hashicorp/*", "acme/banned"] }
		}`}
	json := fetchtest.Files{".terraform.d/mirrors.tfrc.json": `{"provider_installation": {
		"dev_overrides": {"acme/mine": "/src"},
		"filesystem_mirror": [{"path": "/corp", "include": ["Corp.example/*/*", "hashicorp/AWS"]}],
		"network_mirror": {"url": "https://corp.example/public", "include": ["*/*"], "exclude": ["acme/*"]},
		"direct": {"exclude": ["corp.example/*/*", "hashicorp/*", "acme/banned"]}}}`}
	for _, home := range []fetchtest.Files{native, json} {
		for source, want := range map[string]string{
			"corp.example/a/b":  "filesystem_mirror/corp",
			"hashicorp/aws":     "filesystem_mirror/corp network_mirror/public",
			"other/aws":         "network_mirror/public direct",
			"acme/x":            "direct",
			"other.example/a/b": "direct",
		} {
			if got, err := methodsFor(t, home, source); got != want || err != nil {
				t.Errorf("%s: got %q, %v; want %q", source, got, err, want)
			}
		}
		_, err := methodsFor(t, home, "acme/banned")
		fails(t, err, "no method of provider_installation in /")
		_, err = methodsFor(t, home, "acme/mine")
		fails(t, err, "does not support dev_overrides")
	}
	for settings, want := range map[string]string{
		"": "direct",
		`{"provider_installation": {"filesystem_mirror": {"path": "/a"}, "direct": {}}}`: "filesystem_mirror/a direct",
		"provider_installation {\ndev_overrides {}\ndirect { include = [\"*/*/*\"] }\n}": "direct",
	} {
		if got, err := methodsFor(t, fetchtest.Files{".tofurc": settings}, "acme/x"); got != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", settings, got, err, want)
		}
	}
}

func TestInstallationRefusals(t *testing.T) {
	s := fetchtest.NewServer(t)
	for body, want := range map[string]string{
		``:                           ".tofurc includes it",
		`mirror {}`:                  `.tofurc:2: "mirror" is not one of`,
		`direct = true`:              ".tofurc:2: it must be a block",
		`direct "a" {}`:              "without labels",
		`filesystem_mirror {}`:       ".tofurc:2: filesystem_mirror needs a path",
		`network_mirror {}`:          "the url of network_mirror: it is not a URL",
		`oci_mirror {}`:              "does not support oci_mirror",
		"}\nprovider_installation {": "and another in",

		`dev_overrides { aws = "/src" }`:      "does not support dev_overrides",
		`direct { include = "a/b" }`:          "lists of strings",
		`direct { include = ["aws"] }`:        `"aws" is not a pattern`,
		`direct { exclude = ["*/aws"] }`:      `"*/aws" is not a pattern`,
		`direct { exclude = ["*/acme/*"] }`:   `"*/acme/*" is not a pattern`,
		`direct { exclude = ["acme/a*"] }`:    `"acme/a*" is not a pattern`,
		`direct { exclude = ["*.corp/*/*"] }`: `"*.corp/*/*" is not a pattern`,

		`network_mirror { url = "http://me:s3cret@corp.example/" }`: "plain http is only for loopback",
	} {
		home := fetchtest.Files{".tofurc": "provider_installation {\n" + body + "\n}"}
		_, err := methodsFor(t, home, "hashicorp/aws")
		fails(t, err, want)
		// Modules do not depend on the block.
		_, err = s.Client("HOME="+home.Write(t, t.TempDir())).Discover(t.Context(), s.Host, "modules.v1")
		must(t, err)
	}
}
