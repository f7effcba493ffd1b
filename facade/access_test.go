package facade_test

import (
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"connectrpc.com/connect"
	"github.com/juju/errors"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/security/auth"
)

// everyMethod returns the methods that the .proto files declare, by SERVICE.METHOD.
func everyMethod(t *testing.T) map[string]protoreflect.MethodDescriptor {
	methods := map[string]protoreflect.MethodDescriptor{}
	for _, path := range must(filepath.Glob("proto/reeve/*/*/*.proto"))(t) {
		file := must(protoregistry.GlobalFiles.FindFileByPath(strings.TrimPrefix(path, "proto/")))(t)
		for i := range file.Services().Len() {
			service := file.Services().Get(i)
			for j := range service.Methods().Len() {
				methods[fmt.Sprint(service.Name(), ".", service.Methods().Get(j).Name())] = service.Methods().Get(j)
			}
		}
	}
	return methods
}

func isPeerMethod(name string, _ protoreflect.MethodDescriptor) bool {
	return strings.HasPrefix(name, "PeerService.")
}

// answer is a call's error, or else its first message.
type answer struct {
	code connect.Code // 0 for success
	text string
}

func (w *world) call(as persona, method protoreflect.MethodDescriptor, text string) answer {
	request := dynamicpb.NewMessage(method.Input())
	if err := protojson.Unmarshal([]byte(text), request); err != nil {
		w.Fatalf("%s: %v", text, err)
	}
	ctx, cancel := context.WithTimeout(w.Context(), time.Minute)
	defer cancel()
	caller := connect.NewClient[dynamicpb.Message, dynamicpb.Message](
		&http.Client{Transport: withHeader{w.transport, w.credentials(as)}},
		fmt.Sprintf("https://%s/%s/%s", w.address, method.Parent().FullName(), method.Name()),
		connect.WithSchema(method),
		connect.WithResponseInitializer(func(_ connect.Spec, message any) error {
			*message.(*dynamicpb.Message) = *dynamicpb.NewMessage(method.Output())
			return nil
		}))
	var message *dynamicpb.Message
	var err error
	if method.IsStreamingClient() || method.IsStreamingServer() {
		stream := caller.CallBidiStream(ctx) // every kind of stream is the same on the wire
		_ = stream.Send(request)             // Receive has the error
		_ = stream.CloseRequest()
		// A download is read to its end, so that it has done all that it does. Other streams have none.
		for {
			next, failure := stream.Receive()
			if errors.Is(failure, io.EOF) {
				break
			}
			if message, err = next, failure; err != nil || !strings.HasPrefix(string(method.Name()), "Download") {
				break
			}
		}
		cancel()
		_ = stream.CloseResponse()
	} else if response, failure := caller.CallUnary(ctx, connect.NewRequest(request)); failure == nil {
		message = response.Msg
	} else {
		err = failure
	}
	if err != nil {
		return answer{connect.CodeOf(err), err.Error()}
	}
	return answer{text: protojson.Format(message)}
}

type withHeader struct {
	next   http.RoundTripper
	header http.Header
}

func (h withHeader) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	for name, values := range h.header {
		request.Header[name] = values
	}
	return h.next.RoundTrip(request)
}

// verdict is the code with which a persona is refused, or 0.
func verdict(p persona, a audience) connect.Code {
	if a == anyone {
		return 0
	}
	kinds := map[audience]credential{
		joinTokens: joinToken, agents: agentToken, offerTokens: offerToken, consumers: relationMacaroon, anyMacaroon: relationMacaroon,
	}
	if needed, special := kinds[a]; special || p.credential != userToken {
		switch {
		case special && p.credential == needed, a == anyMacaroon && p.credential == offerToken:
			return 0
		case needed >= offerToken && p.credential >= offerToken:
			return connect.CodePermissionDenied // a good macaroon of the other kind
		}
		return connect.CodeUnauthenticated
	}
	here := max(p.here, p.overAll)
	somewhere := max(here, p.elsewhere)
	allowed := map[audience]bool{
		anyUser: true, viewers: here >= auth.Viewer, planners: here >= auth.Planner, operators: here >= auth.Operator, admins: here >= auth.Admin,
		viewersSomewhere: somewhere >= auth.Viewer, adminsSomewhere: somewhere >= auth.Admin,
		viewersOverAll: p.overAll >= auth.Viewer, adminsOverAll: p.overAll >= auth.Admin,
	}
	switch {
	case allowed[a]:
		return 0
	case a <= admins && here == auth.NoRole:
		return connect.CodeNotFound
	}
	return connect.CodePermissionDenied
}

func TestEveryMethodServesOnlyItsAudience(t *testing.T) {
	w := newWorld(t)
	w.before = w.contents()
	methods := everyMethod(t)
	maps.DeleteFunc(methods, isPeerMethod) // TestOnlyControllersMayCallTheirPeers has those
	for name := range accessRows {
		if methods[name] == nil {
			t.Errorf("%s has a row, and does not exist", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(methods)) {
		if len(accessRows[name]) == 0 {
			t.Errorf("%s has no row in accessRows", name)
		}
		for _, row := range accessRows[name] {
			t.Run(name, func(t *testing.T) { w.try(t, methods[name], row) })
		}
	}
}

func (w *world) try(t *testing.T, method protoreflect.MethodDescriptor, row row) {
	request := func(names things) string { return names.fill(row.request) }
	// A listener of its own has not yet seen so many bad tokens that it slows their answers.
	listener := w.listen()
	w.address = listener.Addr().String()
	server := w.serve(listener)

	before := w.before
	hidden := map[string]bool{} // what those are told who cannot see the environment
	for _, p := range personas {
		want := verdict(p, row.audience)
		if want == 0 {
			continue
		}
		got := w.call(p, method, request(w.things))
		if got.code != want {
			t.Errorf("%s got %v for %s, want %v", p.name, got, row.request, want)
		}
		if p.credential == userToken && max(p.here, p.overAll) == auth.NoRole {
			hidden[w.things.blank(got.text)] = true
			if other := w.call(p, method, request(missing)); missing.blank(other.text) != w.things.blank(got.text) {
				t.Errorf("%s can tell hidden from missing:\n%s\n%s", p.name, got.text, other.text)
			}
		}
	}
	if w.contents() != before {
		t.Errorf("a refused call changed the database: %s", row.request)
	}

	for _, p := range personas {
		if verdict(p, row.audience) != 0 {
			continue
		}
		entries := w.auditEntries()
		got := w.call(p, method, request(w.things))
		switch got.code {
		case connect.CodeUnauthenticated, connect.CodePermissionDenied, connect.CodeInternal, connect.CodeUnimplemented,
			connect.CodeUnavailable, connect.CodeDeadlineExceeded, connect.CodeUnknown:
			t.Errorf("%s got %v for %s", p.name, got, row.request)
		}
		if hidden[w.things.blank(got.text)] {
			t.Errorf("%s is treated as a stranger: %v", p.name, got)
		}
		if p.credential == userToken && max(p.here, p.overAll) == auth.NoRole && w.things.inEnvironment(got.text) {
			t.Errorf("%s learns of what is hidden: %s", p.name, got.text)
		}
		if added := w.auditEntries() - entries; added > 1 || (added == 1) != row.audit {
			t.Errorf("%s's call added %d entries to the audit trail: %s", p.name, added, row.request)
		}
		if spendsThings.MatchString(string(method.Name())) {
			w.renew()
		}
	}
	w.transport.CloseIdleConnections()
	w.check(catacomb.Stop(server)) // which waits for what a stream does at its end

	// Only an upload, which nothing uses yet, and a consumer's own calls may change something unrecorded.
	mayChange := row.audit || row.audience >= offerTokens || method.Name() == "UploadFiles"
	if w.before = w.contents(); w.before != before && !mayChange {
		t.Errorf("an unrecorded call changed the database: %s", row.request)
	}
}

// spendsThings matches the methods after which the world lacks something that other rows need.
var spendsThings = regexp.MustCompile(`^(DeleteEnvironment|(Remove|Revoke)(Agent|Offer)|UpdateOffer|UnregisterCheckpoint|Register|Leave)$`)
