//go:build cloud

package cloud

import (
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/reeve/reeve/internal/system/spawn"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

// TestRunAWS runs the script behind `make run-aws`, as a user who has a profile of their own.
func TestRunAWS(t *testing.T) {
	t.Parallel() // and takes no turn, since it is among the longest
	const moto = "127.0.0.1:7455"
	s := prepareStack(t)
	log, err := os.Create(s.Path("log"))
	check(t, err)
	defer log.Close()
	script := exec.Command(filepath.Join(testenv.Root(), "scripts", "run-aws.sh"), testenv.Reeve(t))
	script.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.Path("home"), "TMPDIR=" + s.Path("tmp"), "AWS_PROFILE=production"}
	script.Stdout, script.Stderr = log, log
	script.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	check(t, spawn.Start(script))
	stop := sync.OnceFunc(func() {
		check(t, script.Process.Signal(syscall.SIGINT))
		_ = script.Wait() // what it leaves behind matters, and its exit code does not
		if t.Failed() {
			t.Log(s.Read("log"))
		}
	})
	defer stop()

	for _, line := range []string{"Release 1 started", "aws_sqs_queue.uploads: created", "Release 1 deployed"} {
		s.Eventually("the script prints "+line, func() bool { return strings.Contains(s.Read("log"), line) })
	}
	data := regexp.MustCompile(`export REEVE_DATA=(\S+)`).FindStringSubmatch(s.Read("log"))
	if data == nil {
		t.Fatal("the script does not name the data folder")
	}
	s.Setenv("REEVE_DATA", data[1])
	bucket := request{method: http.MethodHead, url: "http://" + moto + "/" + s.output("bucket")}
	same(t, "whether moto has the bucket", bucket.found(t), true)

	stop()
	same(t, "whether the data folder is left", s.Exists(data[1]), false)
	if connection, err := net.Dial("tcp", moto); err == nil {
		connection.Close()
		t.Fatal("moto still listens")
	}
}
