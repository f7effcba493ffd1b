package browser

import (
	"context"
	"flag"
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

var screenshots = flag.String("screenshots", "", "a folder for pictures of the console's pages")

// Screenshot saves the page under a name if the flag -screenshots is given: on a desktop, and dark on a phone.
func (b *Browser) Screenshot(name string) {
	b.t.Helper()
	if *screenshots == "" {
		return
	}
	for _, look := range []struct {
		suffix, scheme string
		width, height  int64
	}{{"-phone", "dark", 390, 844}, {"", "light", 1280, 900}} {
		b.Resize(look.width, look.height)
		b.do("taking a screenshot", chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
			media := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: look.scheme}}}
			if _, err := cdp.Call(ctx, target, emulation.SetEmulatedMedia, media); err != nil {
				return err
			}
			picture, err := chromedp.FullScreenshot(100)(ctx, target)
			if err != nil {
				return err
			}
			return os.WriteFile(filepath.Join(*screenshots, name+look.suffix+".png"), picture, 0o644)
		}))
	}
}
