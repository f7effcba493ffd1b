package hosttest

import (
	"os"
	"syscall"
	"testing"

	"github.com/reeve/reeve/internal/testkit/testhost"
)

// Booted runs the calling test again as root on a host of its own, under a real systemd. It returns true there.
func Booted(t *testing.T) bool {
	if os.Getenv("HOST_TEST_NAME") != "" {
		syscall.Umask(0o022)
		return true
	}
	t.Parallel()
	program, err := os.Executable()
	Must(t, err)
	host := testhost.Host{
		Root: t.TempDir(), Visible: []string{program},
		Env: []string{"HOST_TEST_PROGRAM=" + program, "HOST_TEST_NAME=" + t.Name(), "GORACE=atexit_sleep_ms=0"},
	}
	printed, err := host.Run(t.Context(), `exec "$HOST_TEST_PROGRAM" -test.run="^$HOST_TEST_NAME\$" -test.timeout=2m`)
	if err != nil || string(printed) != "PASS\n" {
		t.Fatalf("under systemd: %v\n%s", err, printed)
	}
	return false
}
