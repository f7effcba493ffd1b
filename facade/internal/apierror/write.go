package apierror

import (
	"net/http"

	"connectrpc.com/connect"
	"go.uber.org/zap"
)

var errorWriter = connect.NewErrorWriter()

// Write answers a request with an error, in the protocol that the request speaks.
func Write(w http.ResponseWriter, r *http.Request, err error) {
	answer := Encode(err)
	if answer.Code() == connect.CodeUnauthenticated {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	_ = errorWriter.Write(w, r, answer) // a caller that is gone needs no answer
}

// EncodeAndLog is Encode for an error that may be nil. It logs one that is the controller's own fault.
func EncodeAndLog(logger *zap.Logger, call string, err error) error {
	if err == nil {
		return nil
	}
	answer := Encode(err)
	if answer.Code() == connect.CodeInternal {
		logger.Error("a call failed", zap.String("call", call), zap.String("error", answer.Message()))
	}
	return answer
}

// LogPanic logs a recovered panic with its stack.
func LogPanic(logger *zap.Logger, call string, cause any) {
	logger.Error("a call panicked", zap.String("call", call), zap.Any("panic", cause), zap.Stack("stack"))
}
