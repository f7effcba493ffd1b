package gate

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/juju/errors"

	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	"github.com/reeve/reeve/internal/model/limit"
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
			Protect(server.Config)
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
	Protect(server.Config)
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

func TestBadTokensAreSlowedAndLockNobodyOut(t *testing.T) {
	limittest.Set(t, "failed-sign-ins=3")
	synctest.Test(t, func(t *testing.T) {
		const lookup = time.Millisecond
		record := new(signIns)
		var looking, crowded atomic.Int32
		signIn := func(address string, good bool) (time.Duration, error) {
			start := time.Now()
			_, err := SignIn(context.WithValue(t.Context(), originKey{}, origin{record, networkOf(address)}), func() (bool, error) {
				if looking.Add(1) > 1 {
					crowded.Add(1)
				}
				defer looking.Add(-1)
				if time.Sleep(lookup); !good {
					return false, errors.Unauthorized
				}
				return true, nil
			})
			return time.Since(start), err
		}
		wantPrompt := func(address string) {
			t.Helper()
			if took, err := signIn(address, false); took != lookup || err != errors.Unauthorized { //nolint:errorlint // nothing is added to it
				t.Errorf("%s: got %v after %v", address, err, took)
			}
		}
		for i := range 3 {
			wantPrompt(fmt.Sprintf("[2001:db8::%d]:1", i))
		}
		var flood sync.WaitGroup
		for range 100 {
			flood.Go(func() {
				took, err := signIn("[2001:db8::9]:2", false)
				if took < signInPause || !errors.Is(err, errors.Unauthorized) || !strings.Contains(err.Error(), "failed-sign-ins=3") {
					t.Errorf("got %v after %v", err, took)
				}
			})
		}
		synctest.Wait()
		if took, err := signIn("[2001:db8::9]:3", true); err != nil || took > 101*lookup || crowded.Load() > 0 {
			t.Errorf("a good token got %v after %v, and %d lookups overlapped", err, took, crowded.Load())
		}
		flood.Wait()
		wantPrompt("192.0.2.1:1")
		time.Sleep(signInWindow)
		wantPrompt("[2001:db8::9]:2")
	})
}

func TestAMessageOfTooManyPartsIsNotDecoded(t *testing.T) {
	limittest.Set(t, "message-parts=100")
	for lines, refused := range map[int]bool{40: false, 200: true} {
		result := &agentv1.Result{Message: strings.Repeat(`",:`, 200)}
		for range lines {
			result.Logs = append(result.Logs, new(agentv1.LogLine))
		}
		binary, _ := protoCodec{}.Marshal(&agentv1.LinkRequest{Results: []*agentv1.Result{result}})
		text := fmt.Sprintf(`{"results": [{"message": %q, "logs": [{}%s]}]}`, result.GetMessage(), strings.Repeat(",{}", lines-1))
		for _, err := range []error{
			protoCodec{}.Unmarshal(binary, new(agentv1.LinkRequest)), jsonCodec("json").Unmarshal([]byte(text), new(agentv1.LinkRequest)),
		} {
			if (err != nil) != refused || refused && !strings.Contains(err.Error(), "message-parts=100") {
				t.Errorf("%d lines: %v", lines, err)
			}
		}
	}
}

func TestALargeRequestIsRefusedUnread(t *testing.T) {
	answer := httptest.NewRecorder()
	Bounded(limit.RequestSize, 10, nil).ServeHTTP(answer, httptest.NewRequest(http.MethodPost, "/", bytes.NewReader(make([]byte, 11))))
	if answer.Code != http.StatusBadRequest || !strings.Contains(answer.Body.String(), "request-size=") {
		t.Errorf("got %d: %s", answer.Code, answer.Body)
	}
}
