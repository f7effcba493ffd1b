// Package format marks the JSON files of an agent's data folder with their version,
// and refuses those that a newer agent wrote.
package format

import (
	"encoding/json"
	"fmt"

	"github.com/juju/errors"
)

// Header is embedded in what a file holds. Its version rises with any change that an
// older agent would misread.
type Header struct {
	Version int `json:"version"`
}

// Check is errors.NotSupported if a file's version is later than this one. It reads
// nothing else, since that may have any shape, and leaves damage for the caller to find.
func (known Header) Check(path string, data []byte) error {
	var found Header
	if json.Unmarshal(data, &found) != nil || found.Version <= known.Version {
		return nil
	}
	return errors.NewNotSupported(nil, fmt.Sprintf(
		"%s has format %d, and this agent reads format %d; run the newer agent that wrote it", path, found.Version, known.Version))
}
