package gate

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model/limit/limittest"
	"github.com/reeve/reeve/internal/service/access"
)

func TestBadTokensAreSlowedAndLockNobodyOut(t *testing.T) {
	limittest.Set(t, "failed-sign-ins=3")
	synctest.Test(t, func(t *testing.T) {
		const lookup = time.Millisecond
		record := new(throttle)
		var looking, crowded atomic.Int32
		signIn := func(address string, good bool) (time.Duration, error) {
			start := time.Now()
			_, err := record.check(t.Context(), address, func() (access.Admission, error) {
				if looking.Add(1) > 1 {
					crowded.Add(1)
				}
				defer looking.Add(-1)
				if time.Sleep(lookup); !good {
					return access.Admission{}, errors.Unauthorized
				}
				return access.Admission{}, nil
			})
			return time.Since(start), err
		}
		wantPrompt := func(address string) {
			t.Helper()
			if took, err := signIn(address, false); took != lookup || err != errors.Unauthorized { //nolint:errorlint // nothing is added to it
				t.Errorf("%s: got %v after %v", address, err, took)
			}
		}
		for i := range 3 {
			wantPrompt(fmt.Sprintf("[2001:db8::%d]:1", i))
		}
		var flood sync.WaitGroup
		for range 100 {
			flood.Go(func() {
				took, err := signIn("[2001:db8::9]:2", false)
				if took < signInPause || !errors.Is(err, errors.Unauthorized) || !strings.Contains(err.Error(), "failed-sign-ins=3") {
					t.Errorf("got %v after %v", err, took)
				}
			})
		}
		synctest.Wait()
		if took, err := signIn("[2001:db8::9]:3", true); err != nil || took > 101*lookup || crowded.Load() > 0 {
			t.Errorf("a good token got %v after %v, and %d lookups overlapped", err, took, crowded.Load())
		}
		flood.Wait()
		wantPrompt("192.0.2.1:1")
		time.Sleep(signInWindow)
		wantPrompt("[2001:db8::9]:2")
	})
}
