package fetch

import (
	"cmp"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl"
	"github.com/hashicorp/hcl/hcl/ast"
	svchost "github.com/hashicorp/terraform-svchost"
	"github.com/juju/errors"
)

// settings is what the user has set up for OpenTofu or Terraform. The maps are by host.
type settings struct {
	tokens   map[string]string
	services map[string]map[string]string // these take the place of discovery

	installations []installationBlock
}

// settings is read on each use, so that a running agent sees a renewed token.
func (c *Client) settings() (settings, error) {
	s := settings{tokens: map[string]string{}, services: map[string]map[string]string{}}
	for _, name := range c.settingsFiles() {
		if err := s.read(name); err != nil {
			return s, errors.Annotatef(err, "reading the CLI configuration %s", name)
		}
	}
	for _, entry := range c.Environ {
		name, token, _ := strings.Cut(entry, "=")
		if host, ok := strings.CutPrefix(name, "TF_TOKEN_"); ok && token != "" {
			s.tokens[normalHost(strings.NewReplacer("__", "-", "_", ".").Replace(host))] = token
		}
	}
	return s, nil
}

// settingsFiles lists the files that may exist. A later one wins.
func (c *Client) settingsFiles() []string {
	if name := cmp.Or(c.getenv("TF_CLI_CONFIG_FILE"), c.getenv("TERRAFORM_CONFIG")); name != "" {
		return []string{name}
	}
	var mains, folders []string
	if home := c.getenv("HOME"); home != "" {
		mains = append(mains, filepath.Join(home, ".tofurc"), filepath.Join(home, ".terraformrc"))
		folders = append(folders, filepath.Join(home, ".terraform.d"))
	}
	if xdg := c.getenv("XDG_CONFIG_HOME"); xdg != "" {
		mains = append(mains, filepath.Join(xdg, "opentofu", "tofurc"))
		folders = append(folders, filepath.Join(xdg, "opentofu"))
	}
	var names []string
	if i := slices.IndexFunc(mains, func(name string) bool { _, err := os.Stat(name); return err == nil }); i >= 0 {
		names = append(names, mains[i])
	}
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder) // most users have none
		for _, entry := range entries {
			if strings.HasSuffix(strings.TrimSuffix(entry.Name(), ".json"), ".tfrc") {
				names = append(names, filepath.Join(folder, entry.Name()))
			}
		}
	}
	return names
}

func (s *settings) read(name string) error {
	content, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var file struct {
		Credentials map[string]struct {
			Token string `hcl:"token"`
		} `hcl:"credentials"`
		Hosts map[string]struct {
			Services map[string]any `hcl:"services"` // some are objects
		} `hcl:"host"`
	}
	syntax, err := hcl.ParseBytes(content)
	if err == nil {
		err = hcl.DecodeObject(&file, syntax)
	}
	if err != nil {
		// The parser goes on to quote what it met, which may be a token.
		place, _, _ := strings.Cut(err.Error(), ": ")
		return Invalidf("it does not parse (%s)", place)
	}
	if root, ok := syntax.Node.(*ast.ObjectList); ok {
		s.installations = append(s.installations, installationBlocks(name, root)...)
	}
	for host, credentials := range file.Credentials {
		s.tokens[normalHost(host)] = credentials.Token
	}
	for host, block := range file.Hosts {
		services := map[string]string{}
		for id, value := range block.Services {
			if location, ok := value.(string); ok {
				services[id] = location
			}
		}
		s.services[normalHost(host)] = services
	}
	return nil
}

func normalHost(host string) string {
	if normal, err := svchost.ForComparison(svchost.ForDisplay(host)); err == nil {
		return normal.String()
	}
	return host
}

func (c *Client) getenv(name string) string {
	for _, entry := range slices.Backward(c.Environ) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// netrc returns the login for a URL's machine. The default entry is never used: it
// would go to any server that a module names.
func (c *Client) netrc(u *url.URL) (login, password string, ok bool) {
	name := c.getenv("NETRC")
	if home := c.getenv("HOME"); name == "" && home != "" {
		name = filepath.Join(home, ".netrc")
	}
	content, _ := os.ReadFile(name) // most users have none
	var words []string
	for line := range strings.Lines(string(content)) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			words = append(words, strings.Fields(line)...)
		}
	}
	for ; len(words) >= 2 && words[0] != "default"; words = words[2:] {
		switch key, value := words[0], words[1]; {
		case key == "machine" && ok:
			return login, password, true
		case key == "machine":
			ok = value == u.Host || value == u.Hostname()
		case key == "login" && ok:
			login = value
		case key == "password" && ok:
			password = value
		}
	}
	return login, password, ok
}
