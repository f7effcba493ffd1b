package admin

import (
	"math"
	"net/http"

	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/facade/internal/gate"
	"github.com/reeve/reeve/internal/model/limit"
)

// limitSize refuses a request whose Content-Length is above maxBytes, without reading it and with
// the limit's name. One that has no length, or unpacks to more, meets the bound given to gate.Options.
func limitSize(l *limit.Limit, maxBytes int, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength > int64(maxBytes) {
			apierror.Write(w, r, l.Exceeded("a request of %d bytes is too large", r.ContentLength))
			return
		}
		next.ServeHTTP(w, r)
	})
}

// uploadsAtOnce is how many uploads one caller may have under way.
const uploadsAtOnce = 2

// limitUploads keeps each admitted caller to a few calls at once, for a handler that holds large
// requests in memory. Callers do not wait for each other, so a slow one holds up only itself.
func limitUploads(next http.Handler) http.Handler {
	var turns limit.Turns[string]
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		done, err := turns.Take(r.Context(), gate.Caller(r.Context()).Name(), uploadsAtOnce, math.MaxInt)
		if err != nil {
			apierror.Write(w, r, err)
			return
		}
		defer done()
		next.ServeHTTP(w, r)
	})
}
