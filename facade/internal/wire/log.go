package wire

import (
	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	"github.com/reeve/reeve/internal/model"
)

func encodeLogLine(l model.LogLine) *agentv1.LogLine {
	return &agentv1.LogLine{Time: encodeTime(l.Time), Level: string(l.Level), Message: Text(l.Message)}
}

func decodeLogLine(l *agentv1.LogLine) model.LogLine {
	return model.LogLine{Time: decodeTime(l.GetTime()), Level: model.Level(l.GetLevel()), Message: l.GetMessage()}
}

// EncodeLiveLog converts lines that an action has logged.
func EncodeLiveLog(l model.LiveLog) *agentv1.LiveLog {
	return &agentv1.LiveLog{Action: string(l.Action), Lines: each(l.Lines, encodeLogLine)}
}

// DecodeLiveLog is the reverse of EncodeLiveLog.
func DecodeLiveLog(l *agentv1.LiveLog) model.LiveLog {
	return model.LiveLog{Action: model.ActionID(l.GetAction()), Lines: each(l.GetLines(), decodeLogLine)}
}
