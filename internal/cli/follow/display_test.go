package follow

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hinshun/vt10x"
	"google.golang.org/protobuf/types/known/timestamppb"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/terminal"
)

func busy(running int) *adminv1.FollowResponse {
	update := &adminv1.FollowResponse{
		TakenUp: true, Running: &adminv1.Running{Time: timestamppb.Now()},
		Progress: &adminv1.Progress{Counts: map[string]int32{"deploying": int32(running), "pending": 5}},
	}
	for i := range running {
		update.Running.Actions = append(update.Running.Actions, &adminv1.Action{
			Address: fmt.Sprintf("a.slow[%d]", i), Started: timestamppb.Now(),
			Logs: []*adminv1.LogLine{{Message: "\x1b]0;title\a\x1b[2J\r" + strings.Repeat("wide ", 50)}},
		})
	}
	return update
}

func TestALogIsNeverSilentForLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		d := newDisplay(&terminal.Screen{Out: &log}, Subject{Name: "Release 3", Started: time.Now()}, false)
		time.Sleep(20 * time.Second)
		update := busy(2)
		update.Actions = []*adminv1.Action{{Address: "a.b", Status: "deployed", Change: "created", Started: timestamppb.Now(), Ended: timestamppb.Now()}}
		d.update(update)
		time.Sleep(2*longestSilence + time.Second)
		d.close()
		want := "  a.b: created (0ms)\n" +
			"Release 3 is still going after 50s: 1 of 8 done; running a.slow[0] (30s) and 1 more.\n" +
			"Release 3 is still going after 1m20s: 1 of 8 done; running a.slow[0] (1m0s) and 1 more.\n"
		if log.String() != want {
			t.Errorf("got\n%swant\n%s", &log, want)
		}
	})
}

func TestATerminalKeepsFailuresInSightAmongTenThousand(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tty := newEmulator(100, 200)
		d := newDisplay(tty.screen(), Subject{Name: "Release 3", Started: time.Now()}, false)
		update := busy(0)
		for i := range 10_000 {
			update.Actions = append(update.Actions, &adminv1.Action{Address: fmt.Sprintf("a.b[%d]", i), Status: "deployed", Change: "created"})
		}
		update.Actions[5000].Status, update.Actions[6000].Change = "failed", "destroyed"
		d.update(update)
		text := tty.String()
		d.close()
		for _, want := range []string{"a.b[0]: created", "--verbose prints all", "a.b[5000]: created, then failed", "a.b[6000]: destroyed", "10000/10005"} {
			if strings.Count(text, want) != 1 {
				t.Errorf("%q is not there once:\n%s", want, text)
			}
		}
	})
}

type emulator struct{ vt10x.Terminal }

func newEmulator(width, height int) emulator {
	e := emulator{vt10x.New(vt10x.WithSize(width, height))}
	fmt.Fprint(e, "\x1b[20h") // a line feed also returns the carriage, as a terminal's driver makes it
	return e
}

func (e emulator) screen() *terminal.Screen {
	return &terminal.Screen{Out: e, Animated: true, Palette: true, Size: func() (int, int) {
		e.Lock()
		defer e.Unlock()
		return e.Size()
	}}
}

func TestAFrameLeavesNothingBehindAtAnySize(t *testing.T) {
	for _, size := range [][2]int{{120, 40}, {80, 24}, {40, 10}, {20, 4}, {12, 3}, {12, 2}} {
		synctest.Test(t, func(t *testing.T) {
			tty := newEmulator(size[0], size[1])
			s := tty.screen()
			d := newDisplay(s, Subject{Name: "Release 3", Started: time.Now()}, false)
			for _, running := range []int{1, 100, 0, 7} {
				d.update(busy(running))
				time.Sleep(3 * terminal.FramePeriod / 2)
				synctest.Wait()
				if text := tty.String(); size[1] > 2 && strings.Count(text, "Release") != 1 {
					t.Errorf("at %v with %d running:\n%s", size, running, text)
				}
				fmt.Fprint(tty, "\n") // the user presses Enter
			}
			fmt.Fprintln(s, "a log line")
			time.Sleep(terminal.FramePeriod)
			d.close()
			left := strings.TrimSpace(tty.String())
			if left != "a log line" && (size[1] > 10 || left != "") || tty.Title() != "" || tty.Mode()&vt10x.ModeWrap == 0 {
				t.Errorf("at %v it left the title %q, the mode %b and:\n%s", size, tty.Title(), tty.Mode(), left)
			}
		})
	}
}
