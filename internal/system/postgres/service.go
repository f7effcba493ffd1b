package postgres

import (
	"path/filepath"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/system/atomicfile"
)

const (
	serviceName     = "private"
	serviceFileName = "pg_service.conf"
)

// service sets what pgx would otherwise take from a PG* variable, unless URL sets it or only TLS uses
// it. It is a connection service because nothing but another service can override PGSERVICE. The
// variables themselves stay in the environment, since providers and commands inherit them.
const service = "[" + serviceName + `]
application_name=
channel_binding=disable
connect_timeout=0
max_protocol_version=3.0
min_protocol_version=3.0
options=
passfile=
password=
require_auth=
sslcertmode=disable
target_session_attrs=any
timezone=UTC
`

// IsolatedURL is URL for a process whose PG* variables are meant for some other server: pgx ignores
// them all with it. It names a file that Start writes, and libpq cannot read it.
func IsolatedURL(dir string) string {
	return URL(dir) + "&service=" + serviceName + "&servicefile=" + escape(filepath.Join(dir, serviceFileName))
}

func (f *folder) writeService() error {
	return errors.Annotate(atomicfile.Write(filepath.Join(f.dir, serviceFileName), []byte(service)), "writing the database's connection settings")
}
