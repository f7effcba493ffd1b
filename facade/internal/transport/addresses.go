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
	// maxLearned bounds the learned addresses, which would otherwise grow as controllers come and go.
	maxLearned = 32
	// bookHeader is the first line of a file of addresses. Each other line holds one address.
	bookHeader = "reeve-addresses-1"
)

// addressBook holds the addresses at which a token's controllers may be. A wrong one costs only time,
// since whoever answers must have the token's certificate.
type addressBook struct {
	fingerprint string
	given       []string

	mu      sync.Mutex
	learned []string // the latest first
	file    string   // empty if they are not saved
}

// Addresses returns the token's addresses, and then those that controllers have told of.
func (b *addressBook) Addresses() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Concat(b.given, b.learned)
}

// RememberIn reads the addresses that an earlier transport has learned, and saves those that this one
// learns. The file's name depends on the token's addresses as well as its fingerprint. A restored copy of
// a database has the same fingerprint, and must never stand in for the original.
func (b *addressBook) RememberIn(dir string) {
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

func (b *addressBook) read(header http.Header) {
	if listed := header.Get(ControllersHeader); listed != "" {
		b.learn(strings.Split(listed, ","))
	}
}

// trailerBody is a response's body that learns the addresses in the trailer once it is read to its end.
type trailerBody struct {
	io.ReadCloser
	response    *http.Response
	addressBook *addressBook
}

func (t trailerBody) Read(data []byte) (int, error) {
	n, err := t.ReadCloser.Read(data)
	if errors.Is(err, io.EOF) {
		t.addressBook.read(t.response.Trailer)
	}
	return n, err
}

func (b *addressBook) learn(current []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	var learned []string
	for _, address := range slices.Concat(current, b.learned) {
		if !slices.Contains(b.given, address) && !slices.Contains(learned, address) && len(learned) < maxLearned {
			learned = append(learned, address)
		}
	}
	isNew := slices.ContainsFunc(learned, func(address string) bool { return !slices.Contains(b.learned, address) })
	b.learned = learned
	if isNew && b.file != "" && os.MkdirAll(filepath.Dir(b.file), 0o700) == nil {
		_ = atomicfile.Write(b.file, []byte(bookHeader+"\n"+strings.Join(learned, "\n")+"\n")) // the call works without the file
	}
}
