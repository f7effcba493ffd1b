package console

import (
	"io"
	"net/http"
	"net/url"
)

// maxForm has room for the addresses and fingerprints of a page of resources.
const maxForm = 1 << 20

// result is what became of a form.
type result struct {
	text string // a sentence that says what was done
	next string // the page to go to, unless that is the form's own
}

// do carries out a form.
func (c *console) do(w http.ResponseWriter, r *http.Request) {
	v := c.visit(r, "")
	r.Body = http.MaxBytesReader(w, r.Body, maxForm)
	if err := r.ParseForm(); err != nil {
		c.fail(w, r, v, invalid("the form cannot be read: %v", err))
		return
	}
	err := v.enter(r.PathValue("env"))
	var done result
	if err == nil {
		done, err = command{v, r.PostForm, r.PostForm.Get("target")}.run()
	}
	if err != nil {
		c.fail(w, r, v, err)
		return
	}
	answer(w, r, done)
}

// answer tells the script what was done. Without the script, it leads to the next page or back to the form's.
func answer(w http.ResponseWriter, r *http.Request, done result) {
	if wantsText(r) {
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		w.Header().Set("Reeve-Next", done.next)
		_, _ = io.WriteString(w, done.text) // a browser that is gone needs no answer
		return
	}
	next := "/"
	if done.next != "" {
		next = done.next
	} else if from, err := url.Parse(r.Referer()); err == nil && isPage(from.Path) {
		next = from.RequestURI()
	}
	http.Redirect(w, r, next, http.StatusSeeOther)
}
