package cli

import (
	"io"

	"github.com/juju/errors"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
)

// newLogger takes the values of --log-level and --log-format.
func newLogger(to io.Writer, level, format string) (*zap.Logger, error) {
	lowest, err := zapcore.ParseLevel(level)
	if err != nil {
		return nil, errors.Errorf("--log-level must be debug, info, warn or error, not %q", level)
	}
	encoding := zap.NewProductionEncoderConfig()
	var encoder zapcore.Encoder
	switch format {
	case "console":
		encoding.EncodeTime = zapcore.ISO8601TimeEncoder
		encoding.EncodeLevel = zapcore.CapitalLevelEncoder
		encoding.EncodeDuration = zapcore.StringDurationEncoder
		encoding.ConsoleSeparator = " "
		encoder = zapcore.NewConsoleEncoder(encoding)
	case "json":
		encoding.TimeKey, encoding.EncodeTime = "time", zapcore.RFC3339NanoTimeEncoder
		encoder = zapcore.NewJSONEncoder(encoding)
	default:
		return nil, errors.Errorf("--log-format must be console or json, not %q", format)
	}
	return zap.New(zapcore.NewCore(encoder, zapcore.Lock(zapcore.AddSync(to)), lowest)), nil
}
