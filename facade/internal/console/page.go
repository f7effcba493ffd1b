package console

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"connectrpc.com/connect"
	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/facade/internal/gate"
	"github.com/reeve/reeve/internal/service"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/internal/service/operate"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/resourcedb"
)

const pageSize = 100

// visit is one request for a page, and what the layout around that page shows.
type visit struct {
	ctx     context.Context
	service *service.Service
	gate    gate.Gate
	caller  access.Caller
	fault   string // of Env, on the pages that look for one

	Name   string // of the page's template
	Title  string
	Query  url.Values
	Env    state.Environment     // zero on a page that is about none
	Marked resourcedb.MarkCounts // of Env
	Can    operate.Abilities
	// Static says that the page cannot change, and so does not listen for changes.
	Static bool
}

// view is what a template is given.
type view[Page any] struct {
	*visit
	Page Page
}

// show makes the handler of a page.
func show[Page any](c *console, name string, load func(*visit) (Page, error)) http.HandlerFunc {
	return c.signedIn(func(w http.ResponseWriter, r *http.Request) {
		v := c.visit(r, name)
		var page Page
		err := v.enter(r.PathValue("env"))
		if err == nil {
			page, err = load(v)
		}
		if err != nil {
			c.fail(w, r, v, err)
			return
		}
		render(c, w, http.StatusOK, view[Page]{v, page})
	})
}

func (c *console) visit(r *http.Request, name string) *visit {
	caller := gate.Caller(r.Context())
	return &visit{ctx: r.Context(), service: c.Service, gate: c.Gate, caller: caller, Name: name, Query: r.URL.Query(), Can: operate.AbilitiesOf(caller)}
}

func (v *visit) enter(environment string) (err error) {
	if environment == "" {
		return nil
	}
	if v.Env, err = v.service.Deploy.GetEnvironment(v.ctx, v.caller, environment); err != nil {
		return err
	}
	marked, err := v.service.Inspect.CountMarked(v.ctx, v.caller, []state.EnvironmentID{v.Env.ID})
	v.Can, v.Marked = v.Can.In(v.Env.ID), marked[v.Env.ID]
	return err
}

func render[Page any](c *console, w http.ResponseWriter, status int, v view[Page]) {
	var page bytes.Buffer
	if err := templates()[v.Name].Execute(&page, v); err != nil {
		c.Logger.Error("a page failed", zap.String("page", v.Name), zap.String("error", err.Error()))
		http.Error(w, "This page met a bug in the controller, whose log has more.", http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = io.WriteString(w, visible(page.String())) // a browser that is gone needs no answer
}

type problem struct {
	Message   string
	SignedOut bool
	SignIn    []signInButton
}

var problems = map[connect.Code]struct {
	status int
	title  string
}{
	connect.CodeUnauthenticated:    {http.StatusUnauthorized, "Sign in"},
	connect.CodePermissionDenied:   {http.StatusForbidden, "Not allowed"},
	connect.CodeNotFound:           {http.StatusNotFound, "Not found"},
	connect.CodeInvalidArgument:    {http.StatusBadRequest, "Not understood"},
	connect.CodeAborted:            {http.StatusConflict, "Things have changed"},
	connect.CodeFailedPrecondition: {http.StatusConflict, "Not now"},
	connect.CodeResourceExhausted:  {http.StatusTooManyRequests, "Too much at once"},
	connect.CodeUnavailable:        {http.StatusServiceUnavailable, "Unavailable"},
}

// fail answers with an error: as a sentence for the script, or else as a page.
func (c *console) fail(w http.ResponseWriter, r *http.Request, v *visit, err error) {
	answer, _ := errors.AsType[*connect.Error](apierror.EncodeAndLog(c.Logger, r.URL.Path, err))
	kind, known := problems[answer.Code()]
	if !known {
		kind.status, kind.title = http.StatusInternalServerError, "Something went wrong"
	}
	if wantsText(r) {
		http.Error(w, sentence(answer.Message()), kind.status)
		return
	}
	page := problem{Message: answer.Message(), SignedOut: kind.status == http.StatusUnauthorized}
	if page.SignedOut {
		page.SignIn, _ = c.signInButtons(r, returnTo(r)) // the log has the error, and the page another way in
	}
	// An outage ends, and something that an environment lacks may appear later. So those pages keep
	// listening.
	mayPass := kind.status == http.StatusServiceUnavailable || v.Env.Name != ""
	v.Name, v.Title, v.Static = "problem", kind.title, !mayPass || r.Method != http.MethodGet
	render(c, w, kind.status, view[problem]{v, page})
}

func wantsText(r *http.Request) bool { return r.Header.Get("Accept") == "text/plain" }

func (v *visit) missing() (problem, error) {
	return problem{}, errors.NewNotFound(nil, "there is no such page")
}

// User is empty unless someone is signed in.
func (v *visit) User() string { return v.caller.Name() }

// Base is the path that the environment's pages are below.
func (v *visit) Base() string { return environmentPath(v.Env.Name) }

func environmentPath(name string) string { return "/env/" + url.PathEscape(name) + "/" }

// Changes returns the URL of the stream that tells this page when to fetch itself again.
func (v *visit) Changes() string {
	query := url.Values{"env": {v.Env.Name}}
	switch v.Name {
	case "workers":
		query.Set("workers", "true")
	case "overview", "resource", "action", "logs":
		query.Set("logs", "true")
	}
	return "/changes?" + query.Encode()
}

// With returns a link to this list with one parameter changed, or removed if its value is empty. The link
// leads to the first page, unless that parameter is the cursor.
func (v *visit) With(name, value string) string {
	query := maps.Clone(v.Query)
	query.Del("cursor")
	query.Set(name, value)
	maps.DeleteFunc(query, func(_ string, values []string) bool { return values[0] == "" })
	return "?" + query.Encode()
}

func (v *visit) get(name string) string { return strings.TrimSpace(v.Query.Get(name)) }

// number returns a parameter that holds the number of something, such as a release.
func (v *visit) number(name, of string) (int, error) { return numberOf(v.get(name), of) }

func numberOf(text, of string) (int, error) {
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil || n < 1 {
		return 0, invalid("%q is not the number of a %s", text, of)
	}
	return int(n), nil
}

func (v *visit) paging() listing.Paging {
	return listing.Paging{Size: pageSize, Cursor: v.get("cursor")}
}

// pager holds the links below a list. Each is empty if it leads nowhere.
type pager struct{ First, Next string }

// Pager returns the links below a list, given the cursor of the next page.
func (v *visit) Pager(next string) (p pager) {
	if v.get("cursor") != "" {
		p.First = v.With("cursor", "")
	}
	if next != "" {
		p.Next = v.With("cursor", next)
	}
	return p
}

type tab struct {
	Label, Link, Key string
	Current          bool
}

// sections lists those of an environment, each with the names of its pages. Its tab leads to the first.
var sections = []struct {
	label, key string
	pages      []string
}{
	{"Overview", "o", []string{"overview"}},
	{"Resources", "r", []string{"resources", "resource", "review"}},
	{"Graph", "g", []string{"graph"}},
	{"Proposals", "p", []string{"proposals", "proposal", "policy", "consumers"}},
	{"Releases", "l", []string{"releases", "release"}},
	{"Actions", "t", []string{"actions", "action", "logs"}},
	{"Outputs", "u", []string{"outputs"}},
	{"Agents", "a", []string{"agents", "agent"}},
	{"Relations", "n", []string{"relations"}},
	{"Checkpoints", "c", []string{"checkpoints"}},
	{"Settings", "s", []string{"settings"}},
}

// Tabs lists the sections of an environment.
func (v *visit) Tabs() (tabs []tab) {
	for _, s := range sections {
		tabs = append(tabs, tab{s.label, v.Base() + strings.TrimPrefix(s.pages[0], "overview"), s.key, slices.Contains(s.pages, v.Name)})
	}
	return tabs
}

// isPage reports whether a path is that of a page to which a browser may be sent back.
func isPage(path string) bool {
	path, _, _ = strings.Cut(path, "?")
	return strings.HasPrefix(path, "/env/") || slices.Contains([]string{"/inbox", "/workers", "/audit"}, path)
}

func invalid(format string, args ...any) error {
	return errors.NewNotValid(nil, fmt.Sprintf(format, args...))
}
