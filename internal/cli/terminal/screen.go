// Package terminal writes to and reads from the user's terminal. It redraws progress in place below
// the other output, and reads answers and secrets in a way that Ctrl-C can interrupt.
package terminal

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/reeve/reeve/internal/cli/render"
)

const (
	clearLine  = "\x1b[K"
	clearBelow = "\x1b[J"
	wrapOff    = "\x1b[?7l"
	wrapOn     = "\x1b[?7h"

	// FramePeriod is the time between two redraws.
	FramePeriod = 100 * time.Millisecond
)

// Screen is an output that can keep a frame up to date below all else that is written.
//
// Between writes the cursor rests on an empty line above the frame. So a redraw never
// counts the old frame's lines, which a resize may have wrapped, and the echo of a key
// press does not land in the frame. No mode of the terminal stays changed, even after a kill.
type Screen struct {
	Out  io.Writer
	Size func() (width, height int)
	// Animated says that Out is a terminal that a person watches, so that frames are drawn.
	Animated bool
	Palette  render.Palette

	mu    sync.Mutex
	frame render.Frame // nil while none is shown
	drawn string
}

// NewScreen returns the screen of standard output or standard error.
func NewScreen(file *os.File) *Screen {
	capable := Is(file) && os.Getenv("TERM") != "dumb"
	return &Screen{
		Out: file, Palette: render.Palette(capable && os.Getenv("NO_COLOR") == ""),
		// Some CI systems give their jobs a terminal, and keep every redraw in the log.
		Animated: capable && (os.Getenv("CI") == "" || os.Getenv("CI") == "false"),
		Size: func() (int, int) {
			width, height, err := term.GetSize(int(file.Fd()))
			if err != nil || width < 1 || height < 1 {
				return 80, 24
			}
			return width, height
		},
	}
}

// Write puts text above the frame. While there is one, the text must end a line.
func (s *Screen) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.frame == nil {
		return s.Out.Write(p)
	}
	s.drawn = s.drawing()
	if _, err := io.WriteString(s.Out, "\r"+clearBelow+string(p)+s.drawn); err != nil {
		return 0, err
	}
	return len(p), nil
}

// Paint writes text that is already safe for a terminal, with its colours.
func (s *Screen) Paint(text render.Painted) error {
	if text == "" {
		return nil
	}
	_, err := s.Write([]byte(text))
	return err
}

// Animate starts redrawing. It returns a function that sets the frame, and one that removes it and ends
// the redrawing. Both do nothing unless the screen is Animated. Only one animation may run at a time.
func (s *Screen) Animate() (show func(render.Frame), stop func()) {
	if !s.Animated {
		return func(render.Frame) {}, func() {}
	}
	ctx, cancel := context.WithCancel(context.Background())
	var drawer sync.WaitGroup
	drawer.Go(func() {
		ticker := time.NewTicker(FramePeriod)
		defer ticker.Stop()
		for {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
				s.redraw()
			}
		}
	})
	show = func(frame render.Frame) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.frame = frame
	}
	return show, sync.OnceFunc(func() {
		cancel()
		drawer.Wait()
		s.mu.Lock()
		defer s.mu.Unlock()
		s.frame, s.drawn = nil, ""
		_, _ = io.WriteString(s.Out, "\r"+clearBelow) // progress that cannot be shown is no failure
	})
}

func (s *Screen) redraw() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.frame == nil {
		return
	}
	if drawing := s.drawing(); drawing != s.drawn {
		s.drawn = drawing
		_, _ = io.WriteString(s.Out, drawing) // progress that cannot be shown is no failure
	}
}

// drawing returns the output that draws the frame over the previous one and puts the cursor back. It
// leaves the last column free, since terminals differ in how they wrap there.
func (s *Screen) drawing() string {
	width, height := s.Size()
	width, height = width-1, height-2
	lines := s.frame(width, height, time.Now())
	if len(lines) > height {
		lines = lines[:max(0, height)]
		if height > 1 {
			lines[height-1] = "…"
		}
	}
	var b strings.Builder
	b.WriteString("\r" + wrapOff)
	for _, line := range lines {
		b.WriteString(clearLine + "\r\n" + string(render.Fit(line, width)))
	}
	b.WriteString(clearBelow + "\r" + wrapOn)
	if len(lines) > 0 {
		fmt.Fprintf(&b, "\x1b[%dA", len(lines))
	}
	return b.String()
}
