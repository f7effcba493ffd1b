package admin

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/model/limit"
)

func TestALargeRequestIsRefusedUnread(t *testing.T) {
	answer := httptest.NewRecorder()
	limitSize(limit.RequestSize, 10, nil).ServeHTTP(answer, httptest.NewRequest(http.MethodPost, "/", bytes.NewReader(make([]byte, 11))))
	if answer.Code != http.StatusBadRequest || !strings.Contains(answer.Body.String(), "request-size=") {
		t.Errorf("got %d: %s", answer.Code, answer.Body)
	}
}
