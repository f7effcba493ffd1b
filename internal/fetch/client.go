// Package fetch holds what getting modules and getting providers share: an HTTP
// client that retries, the discovery of a registry's services, the user's
// CLI configuration with its credentials and mirrors, and the unpacking of archives
// that nobody vouches for.
package fetch

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/juju/errors"
)

const (
	maxTries     = 4
	maxRedirects = 10
	maxDocument  = 32 << 20
)

// DefaultTimeout is how long a server may send nothing.
const DefaultTimeout = 30 * time.Second

// Client makes HTTP requests. The zero value works, with no credentials. It is safe
// for concurrent use.
//
// No error shows a URL's password or query, which may be a secret. A missing thing is
// errors.NotFound, and a refusal is errors.Unauthorized.
type Client struct {
	// Environ is the environment, as from os.Environ. It leads to the credentials.
	Environ   []string
	Transport http.RoundTripper
	// FirstPause is the wait before a second try (500ms). Each further one is twice as long.
	FirstPause time.Duration
	// Timeout is how long a server may send nothing (DefaultTimeout). A whole download has no limit.
	Timeout time.Duration
}

// DefaultTransport is for a Client that has none. Requests are rare, so it keeps no connection, which
// would be a goroutine without an owner.
var DefaultTransport = &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true}

// Document is a small answer, read whole.
type Document struct {
	URL    *url.URL // after redirects: what its relative links start from
	Header http.Header
	Body   []byte
}

// Get reads a document. It sends no registry's token.
func (c *Client) Get(ctx context.Context, u *url.URL) (*Document, error) { return c.get(ctx, u, "") }

// credentials returns a header with a token if there is one, or else with the login that .netrc has for a URL.
func (c *Client) credentials(u *url.URL, token string) http.Header {
	request := http.Request{Header: http.Header{}}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	} else if login, password, ok := c.netrc(u); ok && u.User == nil {
		request.SetBasicAuth(login, password)
	}
	return request.Header
}

func (c *Client) get(ctx context.Context, u *url.URL, token string) (*Document, error) {
	var document *Document
	err := c.retry(ctx, u, c.credentials(u, token), func(response *http.Response, body io.Reader) error {
		var content bytes.Buffer
		err := copyAtMost(&content, body, maxDocument)
		document = &Document{URL: response.Request.URL, Header: response.Header, Body: content.Bytes()}
		return err
	})
	return document, err
}

// Download writes at most limit bytes to a file. It sends no registry's token.
func (c *Client) Download(ctx context.Context, u *url.URL, path string, limit int64) error {
	return c.download(ctx, u, c.credentials(u, ""), path, limit)
}

func (c *Client) download(ctx context.Context, u *url.URL, header http.Header, path string, limit int64) error {
	// Otherwise a .tar.gz that is served as gzip-encoded would arrive half unpacked.
	header.Set("Accept-Encoding", "identity")
	return c.retry(ctx, u, header, func(_ *http.Response, body io.Reader) error {
		file, err := os.Create(path)
		if err != nil {
			return err
		}
		return cmp.Or(copyAtMost(file, body, limit), file.Close())
	})
}

func copyAtMost(to io.Writer, from io.Reader, limit int64) error {
	n, err := io.Copy(to, io.LimitReader(from, limit+1))
	if n > limit {
		return Invalidf("it is bigger than %d MiB", limit>>20)
	}
	return err
}

// retry makes a request until consume has read a whole body without an error, or the failure is permanent,
// or the tries are used up.
func (c *Client) retry(ctx context.Context, u *url.URL, header http.Header, consume func(*http.Response, io.Reader) error) error {
	if u.Scheme != "https" && u.Scheme != "http" {
		return Invalidf("%s is not an http or https URL", Shown(u))
	}
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.Multiplier = cmp.Or(c.FirstPause, 500*time.Millisecond), 2
	tries := 0
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		tries++
		err := c.try(ctx, u, header, consume)
		if err != nil && isPermanent(err) {
			err = backoff.Permanent(err)
		}
		return struct{}{}, err
	}, backoff.WithBackOff(pauses), backoff.WithMaxTries(maxTries), backoff.WithMaxElapsedTime(0))
	switch {
	case err != nil && ctx.Err() != nil:
		return ctx.Err()
	case tries > 1:
		return errors.Annotatef(err, "getting %s (%d tries)", Shown(u), tries)
	}
	return errors.Annotatef(err, "getting %s", Shown(u))
}

func (c *Client) try(ctx context.Context, u *url.URL, header http.Header, consume func(*http.Response, io.Reader) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	timeout := cmp.Or(c.Timeout, DefaultTimeout)
	silence := time.AfterFunc(timeout, func() { cancel(errors.Errorf("the server sent nothing for %s", timeout)) })
	defer silence.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return Invalidf("it is not a valid URL")
	}
	request.Header = header.Clone()
	request.Header.Set("User-Agent", "reeve")
	client := http.Client{Transport: cmp.Or[http.RoundTripper](c.Transport, DefaultTransport), CheckRedirect: checkRedirect}
	response, err := client.Do(request)
	if err != nil {
		return cmp.Or(context.Cause(ctx), errors.Unwrap(err), err) // without the URL
	}
	defer response.Body.Close()
	if err := statusError(response); err != nil {
		return err
	}
	err = consume(response, watchedReader{response.Body, silence, timeout})
	// After a timeout the body may seem to have ended normally, though it is cut short.
	return cmp.Or(context.Cause(ctx), err)
}

// watchedReader puts off a timer for as long as bytes arrive.
type watchedReader struct {
	body    io.Reader
	silence *time.Timer
	timeout time.Duration
}

func (r watchedReader) Read(p []byte) (int, error) {
	r.silence.Reset(r.timeout)
	return r.body.Read(p)
}

func checkRedirect(request *http.Request, via []*http.Request) error {
	if len(via) > maxRedirects {
		return Invalidf("it redirects more than %d times", maxRedirects)
	}
	if via[len(via)-1].URL.Scheme == "https" && request.URL.Scheme != "https" {
		return Invalidf("it redirects from https to %s", Shown(request.URL))
	}
	// net/http would pass credentials on to another port or a subdomain, and the query to anyone.
	if request.URL.Host != via[0].URL.Host {
		request.Header.Del("Authorization")
	}
	request.Header.Del("Referer")
	return nil
}

func statusError(response *http.Response) error {
	code := response.StatusCode
	if code/100 == 2 {
		return nil
	}
	err := errors.Errorf("%d %s", code, http.StatusText(code))
	switch {
	case code == http.StatusNotFound || code == http.StatusGone:
		return errors.WithType(err, errors.NotFound)
	case code == http.StatusUnauthorized || code == http.StatusForbidden:
		return errors.WithType(err, errors.Unauthorized)
	case code == http.StatusTooManyRequests || code == http.StatusServiceUnavailable:
		return withRetryAfter(err, response.Header)
	case code == http.StatusRequestTimeout || code/100 == 5:
		return err
	}
	return errors.WithType(err, errors.NotValid)
}

// isPermanent reports whether another try would end the same.
func isPermanent(err error) bool {
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return lookup.IsNotFound
	}
	return errors.Is(err, errors.NotFound) || errors.Is(err, errors.Unauthorized) || errors.Is(err, errors.NotValid) ||
		errors.HasType[*tls.CertificateVerificationError](err) || errors.HasType[*os.PathError](err)
}

// Shown returns a URL without the parts that may be secret.
func Shown(u *url.URL) string {
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String()
}

// Invalidf returns an error of the kind errors.NotValid, with just the given text.
func Invalidf(format string, args ...any) error {
	return errors.WithType(errors.Errorf(format, args...), errors.NotValid)
}
