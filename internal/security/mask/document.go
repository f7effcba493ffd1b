package mask

import (
	"encoding/json"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
)

// setting is one value of a JSON or YAML document, with the key that it stands under.
type setting struct{ key, value string }

// maxDocumentBytes bounds the texts that are taken apart. Kubernetes stores no larger object.
const maxDocumentBytes = 1 << 20

// settingsOf returns the values of a text that is JSON or YAML, and nothing for any other.
func settingsOf(text string) (settings []setting) {
	text = strings.TrimSpace(text)
	switch {
	case len(text) > maxDocumentBytes:
	case (strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")) && json.Valid([]byte(text)):
		var document any
		if json.Unmarshal([]byte(text), &document) == nil {
			return appendSettings(nil, "", document)
		}
	case strings.Contains(text, ": "):
		for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
			var document any
			if decoder.Decode(&document) != nil { // the library refuses a flood of aliases
				return settings
			}
			settings = appendSettings(settings, "", document)
		}
	}
	return nil
}

func appendSettings(settings []setting, key string, node any) []setting {
	switch node := node.(type) {
	case nil:
	case map[string]any:
		for name, part := range node {
			settings = appendSettings(settings, name, part)
		}
	case map[any]any:
		for name, part := range node {
			settings = appendSettings(settings, fmt.Sprint(name), part)
		}
	case []any:
		for _, part := range node {
			settings = appendSettings(settings, key, part)
		}
	case int: // JSON reads every number as a float
		settings = appendSettings(settings, key, float64(node))
	default:
		settings = append(settings, setting{key, fmt.Sprint(node)})
	}
	return settings
}
