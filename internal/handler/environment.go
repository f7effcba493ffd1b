package handler

import (
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/mask"
)

// inheritedSecrets holds the credentials in the agent's environment, such as AWS_SECRET_ACCESS_KEY.
// Every provider and command inherits them, so any may print one. It never changes.
type inheritedSecrets struct {
	text   mask.Text
	finder mask.Finder
}

var environmentSecrets = sync.OnceValue(func() *inheritedSecrets {
	// A shorter value is more likely a switch, or a word that stands for no real password.
	const shortest = 12
	secrets := &inheritedSecrets{text: mask.Text{}}
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		if mask.IsCredentialName(name) && len(value) >= shortest && !filepath.IsAbs(value) {
			secrets.text.Add(value)
			secrets.finder.Learn(cty.StringVal(value), []model.Path{{}})
		}
	}
	return secrets
})
