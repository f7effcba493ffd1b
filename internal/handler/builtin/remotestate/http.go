package remotestate

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"net/url"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/fetch"
	"github.com/reeve/reeve/internal/model/limit"
)

var httpBackend = backend{
	arguments: arguments{
		"address":                   {ty: cty.String, variables: []string{"TF_HTTP_ADDRESS"}, required: true, isCredential: urlHasCredential},
		"username":                  {ty: cty.String, variables: []string{"TF_HTTP_USERNAME"}},
		"password":                  {ty: cty.String, variables: []string{"TF_HTTP_PASSWORD"}, isCredential: always},
		"headers":                   {ty: cty.Map(cty.String), isCredential: always},
		"skip_cert_verification":    {ty: cty.Bool},
		"client_ca_certificate_pem": {ty: cty.String, variables: []string{"TF_HTTP_CLIENT_CA_CERTIFICATE_PEM"}},
		"client_certificate_pem":    {ty: cty.String, variables: []string{"TF_HTTP_CLIENT_CERTIFICATE_PEM"}},
		"client_private_key_pem":    {ty: cty.String, variables: []string{"TF_HTTP_CLIENT_PRIVATE_KEY_PEM"}, isCredential: always},
		"retry_max":                 {ty: cty.Number, variables: []string{"TF_HTTP_RETRY_MAX"}},
		"retry_wait_min":            {ty: cty.Number, variables: []string{"TF_HTTP_RETRY_WAIT_MIN"}},
		"retry_wait_max":            {ty: cty.Number, variables: []string{"TF_HTTP_RETRY_WAIT_MAX"}},

		"update_method":  ignored,
		"lock_method":    ignored,
		"unlock_method":  ignored,
		"lock_address":   {isCredential: urlHasCredential},
		"unlock_address": {isCredential: urlHasCredential},
	},
	fetch: fetchURL,
}

func fetchURL(ctx context.Context, r request) (string, []byte, error) {
	get, err := http.NewRequestWithContext(ctx, http.MethodGet, r.text("address"), nil)
	if err != nil || get.URL.Scheme != "http" && get.URL.Scheme != "https" {
		return "", nil, errors.New(`"address" is not an http or https URL`) // the error would quote it
	}
	for name, value := range r.textsByKey("headers") {
		get.Header.Set(name, value)
	}
	if username := r.text("username"); username != "" {
		if get.Header.Get("Authorization") != "" {
			return "", nil, errors.New(`"username" and an Authorization header cannot both be set`)
		}
		get.SetBasicAuth(username, r.text("password"))
	}
	tlsConfig, err := clientTLS(r.settings)
	if err != nil {
		return "", nil, err
	}
	// Reads are rare, so no connection is kept: it would be a goroutine without an owner.
	client := &http.Client{Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: tlsConfig, DisableKeepAlives: true}}
	pauses := &backoff.ExponentialBackOff{
		InitialInterval: time.Duration(r.numberOr("retry_wait_min", 1)) * time.Second,
		MaxInterval:     time.Duration(r.numberOr("retry_wait_max", 30)) * time.Second,
		Multiplier:      2,
	}
	content, err := backoff.Retry(ctx, func() ([]byte, error) { return download(client, get) },
		backoff.WithBackOff(pauses), backoff.WithMaxTries(uint(r.numberOr("retry_max", 2))+1))
	return fetch.Shown(get.URL), content, err
}

func clientTLS(s settings) (*tls.Config, error) {
	config := &tls.Config{InsecureSkipVerify: s.flag("skip_cert_verification")}
	if authorities := s.text("client_ca_certificate_pem"); authorities != "" {
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM([]byte(authorities)) {
			return nil, errors.New(`"client_ca_certificate_pem" holds no certificate in PEM`)
		}
	}
	if certificate, key := s.text("client_certificate_pem"), s.text("client_private_key_pem"); certificate != "" || key != "" {
		pair, err := tls.X509KeyPair([]byte(certificate), []byte(key))
		if err != nil {
			return nil, errors.Annotate(err, `"client_certificate_pem" and "client_private_key_pem" are not a pair`)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}

// download makes one attempt. No error quotes the answer's body, in which a server may echo a credential.
func download(client *http.Client, get *http.Request) ([]byte, error) {
	response, err := client.Do(get)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err // without the URL, whose query may be secret
	}
	if errors.HasType[*tls.CertificateVerificationError](err) {
		return nil, backoff.Permanent(errors.Errorf(`%v; to trust another authority, set "client_ca_certificate_pem"`, err))
	} else if err != nil {
		return nil, err
	}
	defer response.Body.Close()

	code := response.StatusCode
	refusal := errors.Errorf("the server answered %d %s", code, http.StatusText(code))
	switch {
	case code == http.StatusOK:
		content, err := readWithinLimit(response.Body)
		if errors.HasType[*limit.Error](err) {
			return nil, backoff.Permanent(err)
		}
		return content, err
	case code == http.StatusNoContent || code == http.StatusNotFound:
		return nil, nil
	case code == http.StatusUnauthorized:
		return nil, backoff.Permanent(errors.Errorf(`%v; check "username" and "password", of which neither counts alone`, refusal))
	case code == http.StatusTooManyRequests || code >= http.StatusInternalServerError:
		return nil, refusal
	}
	return nil, backoff.Permanent(refusal)
}
