package fetch_test

import (
	"context"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/fetch"
)

// busyServer refuses every request until a time. It needs no socket, so it works with a fake clock.
type busyServer struct {
	status     int
	retryAfter string
	until      time.Time
	requests   int
}

func (s *busyServer) RoundTrip(request *http.Request) (*http.Response, error) {
	s.requests++
	response := &http.Response{StatusCode: http.StatusOK, Request: request, Body: http.NoBody}
	if time.Now().Before(s.until) {
		response.StatusCode, response.Header = s.status, http.Header{"Retry-After": {s.retryAfter}}
	}
	return response, nil
}

func TestRetryAfter(t *testing.T) {
	for _, c := range []struct {
		status     int
		retryAfter string
		requests   int
		failure    string
	}{
		{429, "7", 2, ""},
		{503, "60", 2, ""},
		{429, "Sat, 01 Jan 2000 00:00:07 GMT", 2, ""}, // The fake clock starts at midnight of that day.
		{429, "3", 4, ""},
		{429, "2", 4, "(4 tries): 429 Too Many Requests; retry after 2s"},
		{429, "3600", 1, "/versions: 429 Too Many Requests; the server asks for a wait of 1h0m0s"},
		{429, "soon", 4, "(4 tries): 429 Too Many Requests"},
		{429, "-7", 4, "(4 tries): 429 Too Many Requests"},
	} {
		synctest.Test(t, func(t *testing.T) {
			server := &busyServer{status: c.status, retryAfter: c.retryAfter, until: time.Now().Add(7 * time.Second)}
			_, err := (&fetch.Client{Transport: server}).Get(t.Context(), parse(t, "https://corp.example/versions"))
			if c.failure != "" {
				fails(t, err, c.failure)
			} else if err != nil {
				t.Errorf("Retry-After: %s: %v", c.retryAfter, err)
			}
			if server.requests != c.requests {
				t.Errorf("Retry-After: %s: %d requests, want %d", c.retryAfter, server.requests, c.requests)
			}
		})
	}
}

func TestAWaitForRetryAfterCanBeCancelled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := &busyServer{status: http.StatusTooManyRequests, retryAfter: "60", until: time.Now().Add(time.Minute)}
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
		defer cancel()
		_, err := (&fetch.Client{Transport: server}).Get(ctx, parse(t, "https://corp.example/versions"))
		if !errors.Is(err, context.DeadlineExceeded) || server.requests != 1 || !time.Now().Before(server.until) {
			t.Errorf("got %v at %s, after %d requests", err, time.Now(), server.requests)
		}
	})
}
