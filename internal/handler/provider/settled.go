package provider

import (
	"context"
	"crypto/sha256"
	"sync"

	"github.com/reeve/reeve/internal/handler"
)

// settledTypes holds the data sources whose answer follows from their arguments and the provider's configuration alone.
// Nearly every public module has some, with the same arguments as the next, so a process is asked only once for each.
var settledTypes = map[string]bool{
	"aws_arn": true, "aws_caller_identity": true, "aws_default_tags": true, "aws_iam_policy_document": true,
	"aws_partition": true, "aws_region": true, "aws_service_principal": true,
	"azurerm_client_config": true, "cloudinit_config": true, "google_iam_policy": true,
}

// maxSettledBytes bounds the answers that one process's worker keeps.
const maxSettledBytes = 4 << 20

// settledAnswers holds what a process has answered for those. The zero value is ready, and safe for concurrent use.
type settledAnswers struct {
	mu      sync.Mutex
	answers map[question]response
	bytes   int
}

type question struct {
	method, typeName string
	config           [sha256.Size]byte
}

// askOnce is readOnlyCall for a request about a data source with some configuration.
func askOnce[Request any](ctx context.Context, w *Worker, call handler.Call, config wireValue, method rpc[Request, response], request Request) (response, error) {
	if !settledTypes[call.Type.Name] {
		return readOnlyCall(ctx, w, call, method, request)
	}
	s, q := &w.settled, question{method.name6, call.Type.Name, sha256.Sum256(config.Msgpack)}
	s.mu.Lock()
	answer, known := s.answers[q]
	s.mu.Unlock()
	if known {
		return answer, answer.Diagnostics.report(call.Log) // each block gets the warnings
	}
	answer, err := readOnlyCall(ctx, w, call, method, request)
	if err == nil {
		s.keep(q, answer)
	}
	return answer, err
}

func (s *settledAnswers) keep(q question, answer response) {
	const overhead = 512
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.bytes += overhead + len(answer.State.Msgpack); s.bytes > maxSettledBytes {
		return
	}
	if s.answers == nil {
		s.answers = map[question]response{}
	}
	s.answers[q] = answer
}
