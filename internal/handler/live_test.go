package handler

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/mask"
)

func TestLiveLinesAreBatchedMaskedAndBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		told := make(chan []model.LogLine, 10)
		log := &Log{live: liveLines{send: func(lines []model.LogLine) { told <- lines }}}
		log.Conceal("hunter2")
		log.Infof("held back")
		log.setLive(true)
		log.Infof("%s", strings.Repeat("hunter2", maxLineBytes)) // too long, unless it is masked first
		log.Infof("next")
		if got := <-told; len(got) != 2 || got[0].Message != mask.Shown || !got[1].Time.After(got[0].Time) {
			t.Errorf("the first batch is %v", got)
		}

		for range maxLiveLines + 7 {
			log.Infof("burst")
		}
		if got := <-told; len(got) != maxLiveLines+1 || got[0].Message != "(7 lines left out)" {
			t.Errorf("a burst gave %d lines, from %v", len(got), got[0])
		}

		log.Infof("just before the end")
		log.endLive()
		time.Sleep(2 * liveDelay)
		if len(told) > 0 {
			t.Errorf("after the end came %v", <-told)
		}
	})
}
