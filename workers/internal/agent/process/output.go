package process

import (
	"bytes"
	"os"
	"strings"
	"sync"

	"github.com/reeve/reeve/internal/model"
)

const (
	// maxLogBytes bounds a log file. One older file is kept beside it.
	maxLogBytes  = 4 << 20
	maxTailBytes = 2 << 10
	tailLines    = 10
)

// output takes all that one child prints. A log that cannot be written is dropped,
// since a full disk must not block or break the process.
type output struct {
	files store
	id    model.ResourceID

	mu     sync.Mutex
	sealed bool // it may hold a secret
	file   *os.File
	size   int64
	tail   []byte
	cut    bool // tail lacks its start
	closed bool
}

func (o *output) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.log(data)
	o.tail = append(o.tail, data...)
	if len(o.tail) > maxTailBytes {
		o.tail, o.cut = append(o.tail[:0], o.tail[len(o.tail)-maxTailBytes:]...), true
	}
	return len(data), nil
}

// log, open, closeFile and path need mu.

func (o *output) log(data []byte) {
	if o.sealed {
		var piece bytes.Buffer
		_, _ = o.files.key.SealStream(&piece).Write(data) // a buffer takes all
		data = piece.Bytes()
	}
	if o.file == nil && !o.open() {
		return
	}
	if o.size+int64(len(data)) > maxLogBytes {
		o.closeFile()
		if os.Rename(o.path(), o.path()+olderSuffix) != nil || !o.open() {
			return
		}
	}
	written, _ := o.file.Write(data)
	o.size += int64(written)
}

func (o *output) open() bool {
	file, err := os.OpenFile(o.path(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return false
	}
	info, err := file.Stat()
	if err != nil {
		file.Close()
		return false
	}
	o.file, o.size = file, info.Size()
	return true
}

func (o *output) closeFile() {
	if o.file != nil {
		o.file.Close()
	}
	o.file = nil
}

func (o *output) path() string {
	if o.sealed {
		return o.files.path(o.id, sealedLogSuffix)
	}
	return o.files.path(o.id, logSuffix)
}

// seal seals all that the process has printed, and will.
func (o *output) seal() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closeFile()
	o.sealed = true
	o.files.sealLogs(o.id)
}

func (o *output) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closeFile()
	o.closed = true
}

func (o *output) LogFile() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.path()
}

// Tail leaves out parts of lines: redaction cannot find a secret that was cut in two.
func (o *output) Tail() []string {
	o.mu.Lock()
	defer o.mu.Unlock()
	whole := o.tail
	if o.cut {
		_, whole, _ = bytes.Cut(whole, []byte("\n"))
	}
	if !o.closed {
		whole = whole[:bytes.LastIndexByte(whole, '\n')+1]
	}
	lines := strings.FieldsFunc(string(whole), func(r rune) bool { return r == '\n' })
	return lines[max(0, len(lines)-tailLines):]
}
