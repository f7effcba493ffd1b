package forge

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/juju/errors"
)

// longestAnswer is room for a page of the longest comments that GitHub takes.
const longestAnswer = 64 << 20

// transport adds the token to a request, and makes an error of every answer but a success. go-scm would drop the
// forge's reason, or print it. So no redirect is followed either, and the token reaches no other host.
type transport struct{ token string }

func (t transport) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+t.token)
	request.Header.Set("User-Agent", "reeve")
	request.URL.Opaque = "" // go-scm sets this for a path with %2F, and a proxy would then not be told the host
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode < http.StatusMultipleChoices {
		response.Body = http.MaxBytesReader(nil, response.Body, longestAnswer)
		return response, nil
	}
	defer response.Body.Close()
	var answer struct{ Message json.RawMessage }                              // which on GitLab may be an object
	_ = json.NewDecoder(io.LimitReader(response.Body, 1<<16)).Decode(&answer) // without one, the status must do
	message := strings.Trim(string(answer.Message), `"`)
	if t.token != "" {
		message = strings.ReplaceAll(message, t.token, "(the token)")
	}
	return nil, &refusal{response.StatusCode, message}
}

// refusal is a forge's answer that is no success.
type refusal struct {
	code    int
	message string
}

func (r *refusal) Error() string {
	text := fmt.Sprintf("the forge answered %d %s", r.code, http.StatusText(r.code))
	switch {
	case r.code < http.StatusBadRequest:
		return text + "; if the repository has moved, give the source its new address"
	case r.message != "":
		return fmt.Sprintf("%s: %.300s", text, r.message)
	}
	return text
}

func (r *refusal) Is(kind error) bool {
	return kind == errors.NotFound && r.code == http.StatusNotFound || kind == errors.Forbidden && r.code == http.StatusForbidden
}

// explain says what was being done when a call failed, in place of the call's URL.
func explain(err error, doing string) error {
	if call, ok := errors.AsType[*url.Error](err); ok {
		err = call.Err
	}
	return errors.Annotate(err, doing)
}
