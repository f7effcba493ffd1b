package spawn

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"syscall"
	"testing"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) {
	if os.Getenv("SPAWN_TEST_PARENT") != "" {
		child := exec.Command("sleep", "3600")
		child.Stdout = os.Stdout
		fmt.Println(Start(child))
		_ = child.Wait()
		return
	}
	goleak.VerifyTestMain(m)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestChildOutlivesTheThreadThatAskedForIt(t *testing.T) {
	cat := exec.Command("cat")
	input, err := cat.StdinPipe()
	check(t, err)
	var threads sync.WaitGroup
	threads.Go(func() {
		runtime.LockOSThread() // never unlocked, so the thread ends
		err = Start(cat)
	})
	threads.Wait()
	check(t, err)
	for range 100 {
		threads.Go(runtime.LockOSThread)
	}
	threads.Wait()

	if group, err := syscall.Getpgid(cat.Process.Pid); err != nil || group != cat.Process.Pid {
		t.Errorf("process %d is in group %d (%v)", cat.Process.Pid, group, err)
	}
	input.Close()
	check(t, cat.Wait())
}

func TestChildDiesWithItsParent(t *testing.T) {
	parent := exec.Command(os.Args[0])
	parent.Env = append(os.Environ(), "SPAWN_TEST_PARENT=1")
	output, err := parent.StdoutPipe()
	check(t, err)
	check(t, Start(parent))
	if line, err := bufio.NewReader(output).ReadString('\n'); line != "<nil>\n" {
		t.Fatalf("the parent said %q (%v)", line, err)
	}
	check(t, parent.Process.Kill())
	_, err = io.ReadAll(output) // the child holds the pipe for as long as it lives
	check(t, err)
	_ = parent.Wait()
}

func TestMissingProgram(t *testing.T) {
	if err := Start(exec.Command("/no/such/program")); !os.IsNotExist(err) {
		t.Errorf("got %v", err)
	}
}
