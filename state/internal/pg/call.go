package pg

import (
	"context"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/errkind"
)

// PingTimeout bounds a call that a healthy server answers at once.
const PingTimeout = 5 * time.Second

// bulkFactor multiplies the timeout of a call whose work grows with an environment.
const bulkFactor = 10

// Call runs one exchange with the server under a deadline.
func Call(ctx context.Context, db DB, doing string, exchange func(context.Context) error) error {
	return CallFor(ctx, db, db.conn().timeout, doing, exchange)
}

// BulkCall is Call with a longer deadline, for work that grows with an environment.
func BulkCall(ctx context.Context, db DB, doing string, exchange func(context.Context) error) error {
	return CallFor(ctx, db, bulkFactor*db.conn().timeout, doing, exchange)
}

// CallFor is Call with a deadline of the caller's choice.
func CallFor(ctx context.Context, db DB, limit time.Duration, doing string, exchange func(context.Context) error) error {
	err := CallWithin(ctx, limit, doing, exchange)
	db.conn().refusal.note(err)
	return err
}

// CallWithin is CallFor for a caller that has no DB. It adds what was being done to an error, and
// makes it errkind.Unavailable if the server is down or did not answer in time.
func CallWithin(ctx context.Context, limit time.Duration, doing string, exchange func(context.Context) error) error {
	bounded, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := exchange(bounded)
	switch missing, isMissing := errors.AsType[missingRow](err); {
	case err == nil:
		return nil
	case isMissing:
		return missing.error
	case ctx.Err() != nil:
		return errors.Annotate(ctx.Err(), doing)
	case bounded.Err() != nil:
		return fmt.Errorf("%s: %w: no answer within %v", doing, errkind.Unavailable, limit)
	case isOutage(err):
		return fmt.Errorf("%s: %w: %w", doing, errkind.Unavailable, err)
	}
	return errors.Annotate(err, doing)
}

func isOutage(err error) bool {
	if class := ErrorClass(err); class != "" {
		const connectionException, outOfResources, shutdown, wrongState = "08", "53", "57", "55"
		closedToConnections := class == wrongState && errors.As(err, new(*pgconn.ConnectError))
		return class == connectionException || class == outOfResources || class == shutdown || closedToConnections || ErrorCode(err) == readOnlyTransaction
	}
	return errors.As(err, new(*pgconn.ConnectError)) || errors.As(err, new(*net.OpError)) ||
		errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, pgconn.ErrConnClosed)
}

// ErrorCode returns the SQLSTATE, if the server sent one.
func ErrorCode(err error) string {
	var answer *pgconn.PgError
	if errors.As(err, &answer) { // juju's AsType would stop at an error that wraps several
		return answer.Code
	}
	return ""
}

// ErrorClass returns the first two characters of the ErrorCode.
func ErrorClass(err error) string {
	code := ErrorCode(err)
	return code[:min(2, len(code))]
}
