package webhook

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/juju/errors"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/reeve/reeve/internal/model/errkind"
)

// Format is the form in which an endpoint wants its messages.
type Format string

// The formats.
const (
	Standard Format = "standard" // JSON that is signed as Standard Webhooks says
	Slack    Format = "slack"    // text for an incoming webhook
)

// Endpoint is where messages go. Its URL and Key are secrets, which no error of this package quotes,
// even in part. The JSON tags are a storage format.
type Endpoint struct {
	Format Format `json:"format"`
	URL    string `json:"url"`
	Key    string `json:"key,omitempty"` // signs the messages of the format Standard
}

const longestURL = 4096

// NewEndpoint checks a URL, and makes a key if the format needs one.
func NewEndpoint(format Format, address string) (Endpoint, error) {
	address = strings.TrimSpace(strings.TrimPrefix(address, "\ufeff"))
	parsed, err := url.Parse(address)
	switch {
	case format != Standard && format != Slack:
		return Endpoint{}, errkind.Invalidf("%q is no format of a webhook; use %s or %s", format, Standard, Slack)
	case len(address) > longestURL:
		return Endpoint{}, errkind.Invalidf("a webhook's URL holds up to %d bytes, not %d", longestURL, len(address))
	case err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" || strings.Contains(address, " "):
		return Endpoint{}, errkind.Invalidf("the webhook's URL is not valid; it looks like https://HOST/PATH, with no space in it")
	case format == Slack:
		return Endpoint{Format: format, URL: address}, nil
	}
	var key [32]byte
	_, _ = rand.Read(key[:]) // it never fails
	return Endpoint{Format: format, URL: address, Key: "whsec_" + base64.StdEncoding.EncodeToString(key[:])}, nil
}

// postTimeout bounds one attempt, up to the head of its answer.
const postTimeout = 15 * time.Second

// client follows no redirect, which would take a message to a place that no admin has named. It keeps no
// connection, since messages are far apart.
var client = &http.Client{
	Timeout:       postTimeout,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	Transport: &http.Transport{
		Proxy:             http.ProxyFromEnvironment,
		DisableKeepAlives: true,
		DialContext: (&net.Dialer{Control: func(_, address string, _ syscall.RawConn) error {
			return checkAddress(address)
		}}).DialContext,
	},
}

const errLinkLocal = errors.ConstError("its address is link-local, and Reeve posts to none of those")

// checkAddress keeps messages away from link-local addresses, where clouds serve a host's own credentials.
// It sees the address that is about to be dialled, whatever name led there.
func checkAddress(address string) error {
	parsed, err := netip.ParseAddrPort(address)
	if err == nil && parsed.Addr().IsLinkLocalUnicast() {
		return errLinkLocal
	}
	return err
}

// Post makes one attempt to deliver a message. Its error is fit for any viewer of the environment.
func (e Endpoint) Post(ctx context.Context, from Origin, m Message) error {
	request, err := e.request(ctx, from, m, time.Now())
	if err != nil {
		return errors.New("the message cannot be written")
	}
	response, err := client.Do(request)
	if err != nil {
		return errors.New(describeFailure(err))
	}
	// The body is not read. It could repeat the URL, or show what only the controller can reach.
	defer response.Body.Close()
	status := strings.TrimSpace(fmt.Sprint(response.StatusCode, " ", http.StatusText(response.StatusCode)))
	switch response.StatusCode / 100 {
	case 2:
		return nil
	case 3:
		return errors.Errorf("it answered %s, and redirects are not followed", status)
	}
	return errors.Errorf("it answered %s", status)
}

func (e Endpoint) request(ctx context.Context, from Origin, m Message, now time.Time) (*http.Request, error) {
	write := standardBody
	if e.Format == Slack {
		write = slackBody
	}
	body, err := write(from, m)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, e.URL, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "reeve")
	request.Header.Set(standardwebhooks.HeaderWebhookID, m.ID)
	if e.Format == Slack {
		return request, nil
	}
	signer, err := standardwebhooks.NewWebhook(e.Key)
	if err != nil {
		return nil, err
	}
	signature, err := signer.Sign(m.ID, now, body)
	request.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standardwebhooks.HeaderWebhookSignature, signature)
	return request, err
}

// describeFailure says why a post got no answer. It uses words of its own, because
// those of net/http quote the URL, the host or the address.
func describeFailure(err error) string {
	var errno syscall.Errno
	var timeout net.Error
	switch {
	case errors.Is(err, errLinkLocal):
		return errLinkLocal.Error()
	case errors.As(err, new(*net.DNSError)):
		return "its host's name cannot be resolved"
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return "its TLS certificate is not trusted, has expired or is for another name"
	case errors.Is(err, http.ErrSchemeMismatch):
		return "its URL says https, and it speaks plain HTTP"
	case errors.As(err, &errno):
		return "it cannot be reached: " + errno.Error()
	case errors.As(err, &timeout) && timeout.Timeout():
		return fmt.Sprintf("it did not answer within %v", postTimeout)
	}
	return "the connection ended without an answer in HTTP"
}
