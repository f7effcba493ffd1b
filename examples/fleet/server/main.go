// Command server is the web server of the example fleet. It reads its configuration
// once, and answers every request over TLS with a greeting. With -check it asks the
// running server instead, and fails unless that answers as the configuration says.
package main

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"
)

const timeout = 5 * time.Second

type config struct {
	Name, Listen, Greeting      string
	Authority, Certificate, Key string // files
}

func (c config) answer() string { return fmt.Sprintf("%s from %s\n", c.Greeting, c.Name) }

func main() {
	log.SetFlags(0)
	checking := flag.Bool("check", false, "check the running server")
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("usage: server [-check] CONFIG")
	}
	run := serve
	if *checking {
		run = check
	}
	c, err := load(flag.Arg(0))
	if err == nil {
		err = run(c)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func load(path string) (c config, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return c, err
	}
	if err := json.Unmarshal(text, &c); err != nil {
		return c, fmt.Errorf("%s: %w", path, err)
	}
	if c.Greeting == "" {
		return c, fmt.Errorf("%s: the greeting is empty", path)
	}
	return c, nil
}

func serve(c config) error {
	server := &http.Server{
		Addr: c.Listen, ReadHeaderTimeout: timeout,
		Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, c.answer()) }),
	}
	stopping, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	failed := make(chan error, 1)
	go func() { failed <- server.ListenAndServeTLS(c.Certificate, c.Key) }()
	select {
	case err := <-failed:
		return err
	case <-stopping.Done():
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	return server.Shutdown(ctx)
}

func check(c config) error {
	authority, err := os.ReadFile(c.Authority)
	if err != nil {
		return err
	}
	trusted := x509.NewCertPool()
	if !trusted.AppendCertsFromPEM(authority) {
		return errors.New(c.Authority + " holds no certificate")
	}
	client := http.Client{Timeout: timeout, Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}}}
	response, err := client.Get("https://" + c.Listen)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err == nil && string(answer) != c.answer() {
		err = fmt.Errorf("the server answers %q, not %q", answer, c.answer())
	}
	return err
}
