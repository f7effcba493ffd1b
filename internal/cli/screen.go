package cli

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

	framePeriod = 100 * time.Millisecond
)

// screen is an output that can keep a frame up to date below all else that is written.
//
// Between writes the cursor rests on an empty line above the frame. So a redraw never
// counts the old frame's lines, which a resize may have wrapped, and a key that is
// pressed spoils nothing. No mode of the terminal stays changed, even after a kill.
type screen struct {
	out  io.Writer
	size func() (width, height int)
	// animated says that out is a terminal that someone watches.
	animated bool
	palette  render.Palette

	mu    sync.Mutex
	frame render.Frame // nil while none is shown
	drawn string
}

func newScreen(file *os.File) *screen {
	return &screen{
		out: file, palette: render.Palette(hasColour(file)),
		// Some CI systems give their jobs a terminal, and keep every redraw in the log.
		animated: isCapable(file) && (os.Getenv("CI") == "" || os.Getenv("CI") == "false"),
		size: func() (int, int) {
			width, height, err := term.GetSize(int(file.Fd()))
			if err != nil || width < 1 || height < 1 {
				return 80, 24
			}
			return width, height
		},
	}
}

func isCapable(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// Write puts text above the frame. While there is one, the text must end a line.
func (s *screen) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.frame == nil {
		return s.out.Write(p)
	}
	s.drawn = s.drawing()
	if _, err := io.WriteString(s.out, "\r"+clearBelow+string(p)+s.drawn); err != nil {
		return 0, err
	}
	return len(p), nil
}

func (s *screen) paint(text render.Painted) error {
	if text == "" {
		return nil
	}
	_, err := s.Write([]byte(text))
	return err
}

// animate returns a function that sets the frame, and one that takes it away for good.
// Where nobody watches they do nothing. A screen has one animation at a time.
func (s *screen) animate() (show func(render.Frame), stop func()) {
	if !s.animated {
		return func(render.Frame) {}, func() {}
	}
	ctx, cancel := context.WithCancel(context.Background())
	var drawer sync.WaitGroup
	drawer.Go(func() {
		ticker := time.NewTicker(framePeriod)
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
		_, _ = io.WriteString(s.out, "\r"+clearBelow) // progress that cannot be shown fails nothing
	})
}

func (s *screen) redraw() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.frame == nil {
		return
	}
	if drawing := s.drawing(); drawing != s.drawn {
		s.drawn = drawing
		_, _ = io.WriteString(s.out, drawing) // as in stop
	}
}

// drawing writes over the frame before it, and returns the cursor to where it was. It
// leaves the last column free, where terminals differ.
func (s *screen) drawing() string {
	width, height := s.size()
	width, height = width-1, height-2
	lines := s.frame(width, height, time.Now())
	if len(lines) > height {
		if lines = lines[:max(0, height)]; height > 1 {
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
