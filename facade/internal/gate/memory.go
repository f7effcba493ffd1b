package gate

import (
	"compress/gzip"
	"context"
	"io"
	"net/http"

	"connectrpc.com/connect"
	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/internal/system/memory"
)

// This file keeps requests within the memory cap. Bytes are charged as they arrive, so a false length takes nothing.

const (
	// requestCopies is how many times over a request is in memory while it is received, decoded and stored.
	requestCopies = 5
	// freeBytes is the size up to which a request needs no account.
	freeBytes = 4 << 10
)

// meter charges an account for the bytes of one message.
type meter struct {
	account *memory.Account
	bytes   int64
}

func newMeter() meter { return meter{account: memory.Process().Receive()} }

// count takes and returns the results of a Read.
func (m *meter) count(n int, err error) (int, error) {
	if m.bytes += int64(n); m.bytes > freeBytes {
		if shortage := m.account.Need(requestCopies * m.bytes); shortage != nil {
			return 0, apierror.Encode(errors.Annotate(shortage, "the controller has no room for this request"))
		}
	}
	return n, err
}

type meteredBody struct {
	io.ReadCloser
	meter
}

func (b *meteredBody) Read(to []byte) (int, error) { return b.count(b.ReadCloser.Read(to)) }

type bodyKey struct{}

// withMeteredBody returns a request that is charged for what is read of it, until end.
func withMeteredBody(ctx context.Context, r *http.Request) (_ *http.Request, end func()) {
	body := &meteredBody{r.Body, newMeter()}
	r = r.WithContext(context.WithValue(ctx, bodyKey{}, body))
	r.Body = body
	return r, body.account.Close
}

// beginMessage says that the earlier messages of a stream are no longer in memory.
func beginMessage(ctx context.Context) {
	if body, ok := ctx.Value(bodyKey{}).(*meteredBody); ok {
		body.bytes = 0
	}
}

// meteredGzip is Connect's own compression, but is charged for what it unpacks.
func meteredGzip() connect.HandlerOption {
	return connect.WithCompression("gzip",
		func() connect.Decompressor { return &meteredReader{meter: newMeter()} },
		func() connect.Compressor { return gzip.NewWriter(io.Discard) })
}

type meteredReader struct {
	gzip.Reader
	meter
}

func (r *meteredReader) Read(to []byte) (int, error) { return r.count(r.Reader.Read(to)) }

func (r *meteredReader) Close() error {
	r.bytes = 0
	r.account.Close()
	return r.Reader.Close()
}
