// Package browser drives a real headless Chromium for a test. Whatever goes wrong fails
// the test, as does an exception in a page or a breach of its security policy.
package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// timeout only turns a hang into a failure.
const timeout = 90 * time.Second

// programs is what scripts/tools.sh looks for too.
var programs = []string{
	"chromium", "chromium-browser", "google-chrome", "google-chrome-stable",
	"/Applications/Chromium.app/Contents/MacOS/Chromium", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
}

// Browser is one tab, in a browser that ends with the test.
type Browser struct {
	t   testing.TB
	ctx context.Context
}

// New starts a browser with an empty profile. It reaches nothing but 127.0.0.1.
func New(t testing.TB) *Browser {
	t.Helper()
	found := slices.IndexFunc(programs, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if found < 0 {
		t.Fatal("there is no Chromium on PATH; `make test` installs it")
	}
	// chromedp turns the sandbox off only for root, who cannot have it.
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(programs[found]), chromedp.DisableGPU, chromedp.WindowSize(1280, 900), chromedp.WSURLReadTimeout(timeout),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true),
		chromedp.IgnoreCertErrors, // a test's own proxy has a certificate of its own
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(allocator)
	var listening sync.WaitGroup
	t.Cleanup(func() {
		closeTab()
		release()
		listening.Wait()
	})
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("starting %s: %v", programs[found], err)
	}
	// Each page agrees to whatever it asks, and keeps the question in the variable asked.
	agree := page.AddScriptToEvaluateOnNewDocumentParams{Source: `window.confirm = question => (window.asked = question, true)`}
	if err := chromedp.Do(ctx, chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, page.AddScriptToEvaluateOnNewDocument, agree)
		return err
	})); err != nil {
		t.Fatal(err)
	}
	messages := chromedp.Console(ctx)
	listening.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.Type == chromedp.ConsoleException || message.Source == "security" {
				t.Errorf("the browser says: %s (%s:%d)", message.Text, message.URL, message.Line+1)
			}
		}
	})
	return &Browser{t, ctx}
}

func (b *Browser) do(what string, steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, timeout)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatalf("%s: %v", what, err)
	}
}

// Open goes to a URL, as if it had been typed.
func (b *Browser) Open(url string) {
	b.t.Helper()
	b.do("opening "+url, chromedp.Navigate(url))
}

// LeftFor waits until the browser has gone to an address with a text in it, and returns that. It need not have a page.
func (b *Browser) LeftFor(text string) string {
	b.t.Helper()
	var address string
	b.do("waiting for an address with "+text, chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		for ; !strings.Contains(address, text) && ctx.Err() == nil; time.Sleep(40 * time.Millisecond) {
			// This fails in the middle of a navigation.
			if history, err := cdp.Call(ctx, target, page.GetNavigationHistory, cdp.Empty{}); err == nil {
				address = history.Entries[history.CurrentIndex].URL
			}
		}
		return ctx.Err()
	}))
	return address
}

// Resize sets the size of the page.
func (b *Browser) Resize(width, height int64) {
	b.t.Helper()
	b.do("resizing", chromedp.EmulateViewport(width, height))
}

// Press types keys into whatever has the focus.
func (b *Browser) Press(keys string) {
	b.t.Helper()
	b.do("pressing "+keys, chromedp.KeyEvent(keys))
}

func evaluate[T any](b *Browser, expression string) (T, error) {
	ctx, cancel := context.WithTimeout(b.ctx, timeout)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Eval returns the value of a JavaScript expression, or of its promise.
func Eval[T any](b *Browser, expression string) T {
	b.t.Helper()
	value, err := evaluate[T](b, expression)
	if err != nil {
		b.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

// Quote writes a text as JavaScript does.
func Quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always can be
	return string(quoted)
}

// Until waits for a JavaScript condition, through any navigation.
func (b *Browser) Until(condition string) {
	b.t.Helper()
	for deadline := time.Now().Add(timeout); ; time.Sleep(40 * time.Millisecond) {
		holds, err := evaluate[bool](b, `document.readyState === "complete" && Boolean(`+condition+`)`)
		if holds {
			return
		}
		if time.Now().After(deadline) {
			shown, _ := evaluate[string](b, `location.href + "\n" + document.body.innerText`)
			b.t.Fatalf("gave up waiting until %s (%v), on %s", condition, err, shown)
		}
	}
}

// find is an expression for the first element that matches a selector and shows all the
// texts. Any white space counts as one blank.
func find(selector string, texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = Quote(text)
	}
	return fmt.Sprintf(`[...document.querySelectorAll(%s)].find(e => [%s].every(t => (e.innerText ?? e.textContent).replace(/\s+/g, " ").includes(t)))`,
		Quote(selector), strings.Join(quoted, ","))
}

// See waits until an element that matches a selector shows all the texts.
func (b *Browser) See(selector string, texts ...string) {
	b.t.Helper()
	b.Until(find(selector, texts))
}

// Count returns how many elements match a selector now.
func (b *Browser) Count(selector string) int {
	b.t.Helper()
	return Eval[int](b, "document.querySelectorAll("+Quote(selector)+").length")
}

// Use waits as See does, moves the focus to the element, and presses Enter. So whatever
// a test does can be done by keyboard.
func (b *Browser) Use(selector string, texts ...string) {
	b.t.Helper()
	b.Focus(selector, texts...)
	b.Press("\r")
}

// Focus waits as See does, and until the element is enabled, and moves the focus to it.
func (b *Browser) Focus(selector string, texts ...string) {
	b.t.Helper()
	b.Until(`(e => (e?.focus(), e && e === document.activeElement && !e.ariaDisabled))(` + find(selector, texts) + `)`)
}

// ClickTwice clicks on an element, and after a pause on whatever is in its place then.
func (b *Browser) ClickTwice(pause time.Duration, selector string, texts ...string) {
	b.t.Helper()
	b.Focus(selector, texts...)
	at := Eval[[2]float64](b, `(r => [r.x + r.width / 2, r.y + r.height / 2])(document.activeElement.getBoundingClientRect())`)
	// The page makes the clicks, since a busy machine would stretch the pause between two commands.
	Eval[bool](b, fmt.Sprintf(`new Promise(done => {
		const click = () => document.elementFromPoint(%f, %f).click();
		click();
		setTimeout(() => (click(), done(true)), %d);
	})`, at[0], at[1], pause.Milliseconds()))
}

// Text returns what the first element that matches a selector shows, or "".
func (b *Browser) Text(selector string) string {
	b.t.Helper()
	return Eval[string](b, "document.querySelector("+Quote(selector)+`)?.innerText ?? ""`)
}
