package transport

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/system/atomicfile"
)

// ControllersHeader is where an answer lists the addresses of the live controllers, with commas between.
const ControllersHeader = "Reeve-Controllers"

const (
	// maxLearned bounds what is remembered of controllers that come and go.
	maxLearned = 32
	// bookHeader is the first line of a file of addresses, of which each other line holds one.
	bookHeader = "reeve-addresses-1"
)

// book holds the addresses at which a token's controllers may be. A wrong one costs
// only time, since whoever answers must have the token's certificate.
type book struct {
	fingerprint string
	given       []string

	mu      sync.Mutex
	learned []string // the latest first
	file    string   // empty if they are not saved
}

// Addresses returns the token's addresses, and then those that controllers have told of.
func (b *book) Addresses() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Concat(b.given, b.learned)
}

// RememberIn reads what an earlier transport learned, and saves what this one does. The
// file is named for the token's addresses too: a restored copy of a database has the same
// fingerprint, and must never stand in for the original.
func (b *book) RememberIn(dir string) {
	sum := sha256.Sum256([]byte(b.fingerprint + " " + strings.Join(b.given, " ")))
	file := filepath.Join(dir, hex.EncodeToString(sum[:16]))
	data, _ := os.ReadFile(file) // without it there are only fewer addresses
	if lines := strings.Fields(string(data)); len(lines) > 0 && lines[0] == bookHeader {
		b.learn(lines[1:])
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.file = file
}

func (b *book) read(header http.Header) {
	if listed := header.Get(ControllersHeader); listed != "" {
		b.learn(strings.Split(listed, ","))
	}
}

// trailed is a body that shows a book the trailer at its end.
type trailed struct {
	io.ReadCloser
	response *http.Response
	book     *book
}

func (t trailed) Read(data []byte) (int, error) {
	n, err := t.ReadCloser.Read(data)
	if errors.Is(err, io.EOF) {
		t.book.read(t.response.Trailer)
	}
	return n, err
}

func (b *book) learn(current []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	var learned []string
	for _, address := range slices.Concat(current, b.learned) {
		if !slices.Contains(b.given, address) && !slices.Contains(learned, address) && len(learned) < maxLearned {
			learned = append(learned, address)
		}
	}
	news := slices.ContainsFunc(learned, func(address string) bool { return !slices.Contains(b.learned, address) })
	if b.learned = learned; news && b.file != "" && os.MkdirAll(filepath.Dir(b.file), 0o700) == nil {
		_ = atomicfile.Write(b.file, []byte(bookHeader+"\n"+strings.Join(learned, "\n")+"\n")) // the call has no need of it
	}
}
