package apicodec

import (
	"fmt"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	"github.com/reeve/reeve/internal/model/limit/limittest"
)

func TestAMessageOfTooManyPartsIsNotDecoded(t *testing.T) {
	limittest.Set(t, "message-parts=100")
	for lines, refused := range map[int]bool{40: false, 200: true} {
		result := &agentv1.Result{Message: strings.Repeat(`",:`, 200)}
		for range lines {
			result.Logs = append(result.Logs, new(agentv1.LogLine))
		}
		binary, _ := proto.Marshal(&agentv1.LinkRequest{Results: []*agentv1.Result{result}})
		text := fmt.Sprintf(`{"results": [{"message": %q, "logs": [{}%s]}]}`, result.GetMessage(), strings.Repeat(",{}", lines-1))
		for _, err := range []error{
			Unmarshal(binary, new(agentv1.LinkRequest)), unmarshalJSON([]byte(text), new(agentv1.LinkRequest)),
		} {
			if (err != nil) != refused || refused && !strings.Contains(err.Error(), "message-parts=100") {
				t.Errorf("%d lines: %v", lines, err)
			}
		}
	}
}
