package fetch

import (
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// maxRetryAfter is the longest wait that a server can ask for. Rate limits are mostly by the minute.
const maxRetryAfter = time.Minute

// withRetryAfter adds to a response's error how long its server asks to be left alone, if it says.
// A wait that is too long ends the tries, because an earlier one would only be refused again.
func withRetryAfter(err error, header http.Header) error {
	var wait time.Duration
	value := header.Get("Retry-After")
	if seconds, invalid := strconv.ParseUint(value, 10, 32); invalid == nil {
		wait = time.Duration(seconds) * time.Second
	} else if date, invalid := http.ParseTime(value); invalid == nil {
		wait = (time.Until(date) + time.Second - 1).Truncate(time.Second)
	}
	switch {
	case wait <= 0:
		return err
	case wait > maxRetryAfter:
		return backoff.Permanent(fmt.Errorf("%w; the server asks for a wait of %s, so try again then", err, wait))
	}
	return fmt.Errorf("%w; %w", err, &backoff.RetryAfterError{Duration: wait})
}
