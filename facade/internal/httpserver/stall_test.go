package httpserver

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/reeve/reeve/internal/model/limit/limittest"
)

func TestAStalledCallerIsLetGo(t *testing.T) {
	limittest.Set(t, "stall=300ms")
	for _, http2 := range []bool{false, true} {
		t.Run(fmt.Sprint("http2=", http2), func(t *testing.T) {
			ended := make(chan error, 1)
			server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				var err error
				switch r.URL.Path {
				case "/read":
					_, err = io.ReadAll(r.Body)
				case "/write":
					for chunk := make([]byte, 1<<20); err == nil; {
						_, err = w.Write(chunk)
					}
				case "/quiet":
					_, _ = io.ReadAll(r.Body)
					w.(http.Flusher).Flush()
					time.Sleep(time.Second)
					err = r.Context().Err()
				}
				ended <- err
			}))
			server.Config.HTTP2, server.EnableHTTP2 = new(http.HTTP2Config), http2
			dropStalledCallers(server.Config)
			server.StartTLS()
			defer server.Close()
			call := func(path string, body io.Reader) error {
				ctx, cancel := context.WithCancel(t.Context())
				var caller sync.WaitGroup
				defer caller.Wait()
				defer cancel()
				if closer, ok := body.(io.Closer); ok {
					defer closer.Close()
				}
				caller.Go(func() {
					request, _ := http.NewRequestWithContext(ctx, http.MethodPost, server.URL+path, body)
					if response, err := server.Client().Do(request); err == nil {
						<-ctx.Done() // and reads nothing
						response.Body.Close()
					}
				})
				return <-ended
			}
			silent, feed := io.Pipe()
			go func() { _, _ = feed.Write([]byte("{")) }()
			if err := call("/read", silent); err == nil || !strings.Contains(err.Error(), "stall=300ms") {
				t.Errorf("a request that never ends gave %v", err)
			}
			if err := call("/write", strings.NewReader("{}")); err == nil {
				t.Error("an answer that is not read was written")
			}
			if err := call("/quiet", strings.NewReader("{}")); err != nil {
				t.Errorf("a quiet stream ended: %v", err)
			}
		})
	}
}

func TestARefusedCallerWhoNeverSendsItsBodyIsLetGo(t *testing.T) {
	limittest.Set(t, "stall=100ms")
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.Config.HTTP2 = new(http.HTTP2Config)
	dropStalledCallers(server.Config)
	server.Start()
	defer server.Close()
	conn, err := net.Dial("tcp", server.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	fmt.Fprint(conn, "POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 100\r\n\r\n")
	_ = conn.SetReadDeadline(time.Now().Add(time.Minute))
	if _, err := io.ReadAll(conn); err != nil {
		t.Errorf("the connection was kept: %v", err)
	}
}
