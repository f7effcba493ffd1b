package remoteagent

import (
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/limit"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/workers/internal/controller/board"
)

// discoverySize is what one counts for beside its contents.
const discoverySize = 512

func (w *Worker) survey(survey *board.Survey) {
	if w.primary == nil {
		survey.Ended <- errors.New("it is not connected")
		return
	}
	w.questions++
	id := model.SurveyID(w.questions)
	w.primary.surveys[id] = survey
	w.primary.send(model.ControllerMessage{Surveys: []model.SurveyID{id}})
}

// gather adds a batch to its survey, unless that has ended.
func (s *session) gather(batch model.SurveyBatch) {
	survey, ok := s.surveys[batch.ID]
	if !ok {
		return
	}
	survey.Found = append(survey.Found, batch.Found...)
	for _, found := range batch.Found {
		survey.Size += int64(discoverySize + len(found.ID) + len(found.Type) + len(found.ImportID) + sizeOfValue(found.Arguments))
	}
	switch {
	case survey.Size > limit.DiscoverySize.Get():
		survey.Found = survey.Found[:len(survey.Found)-len(batch.Found)]
		survey.Ended <- limit.DiscoverySize.Exceeded("it found too much")
	case !batch.Done:
		return
	case batch.Error != "":
		survey.Ended <- errors.New(batch.Error)
	default:
		survey.Ended <- nil
	}
	delete(s.surveys, batch.ID)
}
