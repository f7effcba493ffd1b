package journal

import (
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/internal/system/atomicfile"
)

const refusedSuffix = ".json" + seal.StreamSuffix

// refusal keeps a result that may be the only record of a real object. Each has a file of its
// own beside the journal, which an operator can unseal and delete while the agent runs.
type refusal struct {
	Reason string       `json:"reason"`
	Result model.Result `json:"result"`
}

func (s *store) refusedDir() string { return filepath.Join(filepath.Dir(s.path), "refused") }

func (s *store) refusedPath(action model.ActionID) string {
	return filepath.Join(s.refusedDir(), url.PathEscape(string(action))+refusedSuffix)
}

func (s *store) saveRefusal(action model.ActionID, data []byte) error {
	if err := os.MkdirAll(s.refusedDir(), 0o700); err != nil {
		return err
	}
	err := atomicfile.Fill(s.refusedPath(action), func(to io.Writer) error {
		_, err := s.key.SealStream(to).Write(data)
		return err
	})
	if err != nil {
		return err
	}
	return atomicfile.SyncFolder(filepath.Dir(s.path))
}

func (s *store) listRefused() (actions []model.ActionID, _ error) {
	files, err := os.ReadDir(s.refusedDir())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, file := range files {
		if name, ok := strings.CutSuffix(file.Name(), refusedSuffix); ok {
			action, _ := url.PathUnescape(name) // a file that is not ours names no action
			actions = append(actions, model.ActionID(action))
		}
	}
	return actions, nil
}
