package gate

import (
	"net/http"
	"strings"

	"github.com/reeve/reeve/facade/internal/transport"
)

// TellAddresses names the live controllers in an answer's header. What it returns names
// them again in the trailer if they have changed: a stream that ends because this
// controller stops may be older than its successor.
func (g Gate) TellAddresses(w http.ResponseWriter) (again func()) {
	told := strings.Join(g.Service.Addresses(), ",")
	if told != "" {
		w.Header().Set(transport.ControllersHeader, told)
	}
	return func() {
		if now := strings.Join(g.Service.Addresses(), ","); now != told {
			w.Header().Set(http.TrailerPrefix+transport.ControllersHeader, now)
		}
	}
}
