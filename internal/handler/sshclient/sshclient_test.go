package sshclient

import (
	"context"
	"crypto/ed25519"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/juju/errors"
	"go.uber.org/goleak"
	"golang.org/x/crypto/ssh"

	"github.com/reeve/reeve/internal/model"
)

// The cloud tests cover the rest against a real sshd, which checks a password only when it runs as root.

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// serve returns the settings that lead to a server which does nothing but check logins.
func serve(t *testing.T, config *ssh.ServerConfig, password string) model.Connection {
	signer, err := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)))
	if err != nil {
		t.Fatal(err)
	}
	config.AddHostKey(signer)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			if server, _, requests, err := ssh.NewServerConn(conn, config); err == nil {
				ssh.DiscardRequests(requests)
				server.Close()
			}
		}
	}()
	return model.Connection{
		Target: model.Login{Address: listener.Addr().String(), User: "guest", Password: password}, Timeout: time.Minute, NoKeyAgent: true,
	}
}

func admit(password string) (*ssh.Permissions, error) {
	if password != "hunter2" {
		return nil, errors.New("wrong")
	}
	return &ssh.Permissions{}, nil
}

func askPlainly() *ssh.ServerConfig {
	return &ssh.ServerConfig{PasswordCallback: func(_ ssh.ConnMetadata, password []byte) (*ssh.Permissions, error) { return admit(string(password)) }}
}

func TestAPasswordIsGivenHoweverItIsAskedFor(t *testing.T) {
	byPrompt := &ssh.ServerConfig{KeyboardInteractiveCallback: func(_ ssh.ConnMetadata, ask ssh.KeyboardInteractiveChallenge) (*ssh.Permissions, error) {
		answers, err := ask("", "", []string{"Password: "}, []bool{false})
		if err != nil {
			return nil, err
		}
		return admit(answers[0])
	}}
	for _, config := range []*ssh.ServerConfig{askPlainly(), byPrompt} {
		client, err := Connect(t.Context(), serve(t, config, "hunter2"), func(string) {})
		if err != nil {
			t.Fatal(err)
		}
		client.Close()
	}
}

func TestARefusalIsTheReasonWhenTheTriesEnd(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Connect(ctx, serve(t, askPlainly(), "guessed"), func(news string) {
		if strings.HasPrefix(news, "not connected yet") {
			cancel()
		}
	})
	if err == nil || !strings.Contains(err.Error(), "unable to authenticate") || strings.Contains(err.Error(), "guessed") {
		t.Errorf("got %v", err)
	}
}
