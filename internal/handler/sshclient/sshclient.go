// Package sshclient is the SSH client of the remote-exec and file provisioners. It connects as a connection
// block says, copies files with the other machine's scp, and runs scripts there.
package sshclient

import (
	"bufio"
	"context"
	"crypto/tls"
	"encoding/base64"
	"net"
	"net/http"
	"net/url"
	"os"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/juju/errors"
	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"

	"github.com/reeve/reeve/internal/model"
)

const (
	// attemptTimeout bounds one try to connect and log in.
	attemptTimeout = 30 * time.Second
	// A connection is asked for a sign of life every keepAliveInterval, and given up after maxSilence.
	keepAliveInterval = 5 * time.Second
	maxSilence        = 2 * time.Minute
)

// Client is an open connection. Its methods are for one goroutine.
type Client struct {
	settings model.Connection
	ssh      *ssh.Client
	keys     agent.Agent // nil if no ssh-agent is used

	// stop closes all that the client has open, as does the end of the context that Connect was given.
	stop      context.CancelFunc
	keepAlive sync.WaitGroup
}

// Connect tries to log in until the connection's timeout has passed. A machine that has just started may refuse
// connections, and then keys, for a while. Tell is given the news for a log.
func Connect(ctx context.Context, settings model.Connection, tell func(string)) (*Client, error) {
	c := &Client{settings: settings}
	ctx, c.stop = context.WithCancel(ctx)
	if err := c.connect(ctx, tell); err != nil {
		c.Close()
		return nil, err
	}
	c.keepAlive.Go(func() { c.watch(ctx) })
	return c, nil
}

// Close ends the connection.
func (c *Client) Close() {
	c.stop()
	c.keepAlive.Wait()
}

// hop is a server on the way: the bastion, or the target.
type hop struct {
	address string
	config  *ssh.ClientConfig
}

func (c *Client) connect(ctx context.Context, tell func(string)) error {
	if socket := os.Getenv("SSH_AUTH_SOCK"); socket != "" && !c.settings.NoKeyAgent {
		// The variable often outlives its ssh-agent, and the block may have a key of its own.
		if conn, err := new(net.Dialer).DialContext(ctx, "unix", socket); err != nil {
			tell("going on without ssh-agent: " + err.Error())
		} else {
			context.AfterFunc(ctx, func() { conn.Close() })
			c.keys = agent.NewClient(conn)
		}
	}
	var hops []hop
	for _, login := range []model.Login{c.settings.Bastion, c.settings.Target} {
		if login.Address == "" {
			continue
		}
		config, err := c.configure(login)
		if err != nil {
			return errors.Annotatef(err, "the connection to %s", login.Address)
		}
		hops = append(hops, hop{login.Address, config})
		if login.HostKey == "" {
			tell("connecting to " + login.User + "@" + login.Address + ", whose key is not checked")
		} else {
			tell("connecting to " + login.User + "@" + login.Address)
		}
	}

	trying, stopTrying := context.WithTimeout(ctx, c.settings.Timeout)
	defer stopTrying()
	pauses := &backoff.ExponentialBackOff{InitialInterval: 250 * time.Millisecond, Multiplier: 2, MaxInterval: 10 * time.Second}
	var last error
	_, err := backoff.Retry(trying, func() (struct{}, error) {
		err := c.attempt(ctx, trying, hops)
		if err != nil && (last == nil || trying.Err() == nil && err.Error() != last.Error()) {
			last = err
			tell("not connected yet: " + err.Error())
		}
		return struct{}{}, err
	}, backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(0))
	if err != nil {
		return errors.Annotatef(last, "no connection within %s", c.settings.Timeout)
	}
	if c.keys != nil {
		return agent.ForwardToAgent(c.ssh, c.keys)
	}
	return nil
}

// attempt logs in to each hop through the one before. It gives up when trying ends. A connection that it has
// made lasts until ctx ends.
func (c *Client) attempt(ctx, trying context.Context, hops []hop) error {
	trying, cancel := context.WithTimeout(trying, attemptTimeout)
	defer cancel()
	socket, err := dial(trying, c.settings.Proxy, hops[0].address)
	if err != nil {
		return err
	}
	// Every hop runs over this socket, so closing it ends them all.
	keepOpen := context.AfterFunc(trying, func() { socket.Close() })
	conn := socket
	for i, next := range hops {
		if i > 0 {
			if conn, err = c.ssh.Dial("tcp", next.address); err != nil {
				return errors.Annotatef(err, "reaching %s from the bastion", next.address)
			}
		}
		transport, channels, requests, err := ssh.NewClientConn(conn, next.address, next.config)
		if err != nil {
			return errors.Annotatef(err, "logging in to %s as %s", next.address, next.config.User)
		}
		c.ssh = ssh.NewClient(transport, channels, requests)
	}
	if !keepOpen() {
		return trying.Err()
	}
	context.AfterFunc(ctx, func() { socket.Close() })
	return nil
}

// watch ends a connection whose other end has gone silent, which TCP alone would not notice for hours.
func (c *Client) watch(ctx context.Context) {
	silence := time.AfterFunc(maxSilence, c.stop)
	defer silence.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(keepAliveInterval):
		}
		if _, _, err := c.ssh.SendRequest("keepalive@openssh.com", true, nil); err != nil {
			return
		}
		silence.Reset(maxSilence)
	}
}

// dial opens a TCP connection, through an HTTP proxy if one is given.
func dial(ctx context.Context, proxy, address string) (net.Conn, error) {
	if proxy == "" {
		return new(net.Dialer).DialContext(ctx, "tcp", address)
	}
	via, err := url.Parse(proxy)
	if err != nil {
		return nil, errors.NewNotValid(nil, "proxy_host is no host name") // the error would quote the password
	}
	open := new(net.Dialer).DialContext
	if via.Scheme == "https" {
		open = new(tls.Dialer).DialContext
	}
	conn, err := open(ctx, "tcp", via.Host)
	if err != nil {
		return nil, errors.Annotate(err, "the proxy")
	}
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	reader := bufio.NewReader(conn)
	if err := openTunnel(conn, reader, via.User, address); err != nil {
		conn.Close()
		return nil, errors.Annotatef(err, "the proxy at %s", via.Host)
	}
	return tunnel{conn, reader}, nil
}

func openTunnel(conn net.Conn, reader *bufio.Reader, user *url.Userinfo, address string) error {
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: address}, Host: address, Header: http.Header{}}
	if user != nil {
		password, _ := user.Password()
		request.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	if err := request.Write(conn); err != nil {
		return err
	}
	response, err := http.ReadResponse(reader, request) //nolint:bodyclose // its body is the tunnel
	if err == nil && response.StatusCode != http.StatusOK {
		err = errors.Errorf("it answered %s", response.Status)
	}
	return err
}

// tunnel is a connection through a proxy. Its reader may already hold the server's first words.
type tunnel struct {
	net.Conn
	reader *bufio.Reader
}

func (t tunnel) Read(data []byte) (int, error) { return t.reader.Read(data) }
