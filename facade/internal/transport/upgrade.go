package transport

import (
	"bufio"
	"context"
	"crypto/tls"
	"encoding/json"
	"io"
	"net/http"

	"connectrpc.com/connect"
	"github.com/juju/errors"
)

// maxRefusal bounds what is read of an answer that is no upgrade.
const maxRefusal = 64 << 10

// Upgrade opens a new connection and switches it to a protocol in which the client sends first. ctx bounds
// only the opening. The connection is closed with the transport.
func (t *Transport) Upgrade(ctx context.Context, path, protocol string) (*tls.Conn, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, BaseURL+path, nil)
	if err != nil {
		return nil, errors.Trace(err)
	}
	request.Header = http.Header{"Authorization": {t.bearer}, "Connection": {"Upgrade"}, "Upgrade": {protocol}}
	config := t.tls.Clone()
	config.NextProtos = []string{"http/1.1"}
	conn, err := dialAny(ctx, t.life, t.Addresses(), config)
	if err != nil {
		return nil, err
	}
	cut := func() { conn.NetConn().Close() }
	defer context.AfterFunc(ctx, cut)()
	if err := upgrade(conn, request); err != nil {
		cut()
		return nil, err
	}
	return conn, nil
}

func upgrade(conn *tls.Conn, request *http.Request) error {
	if err := request.Write(conn); err != nil {
		return err
	}
	response, err := http.ReadResponse(bufio.NewReader(io.LimitReader(conn, maxRefusal)), request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusSwitchingProtocols {
		return nil
	}
	var refusal Refusal
	if json.NewDecoder(response.Body).Decode(&refusal) != nil {
		return errors.Errorf("it answered %q", response.Status)
	}
	return refusal.Err()
}

// Refusal is an error as the Connect protocol writes it.
type Refusal struct {
	Code    connect.Code `json:"code"`
	Message string       `json:"message"`
}

// Err returns the error that a Connect client would.
func (r Refusal) Err() error { return connect.NewWireError(r.Code, errors.New(r.Message)) }
