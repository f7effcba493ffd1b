package relations

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/juju/errors"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
)

// story is an offer with a consumer on its own controller and one on another. Each chapter
// begins and ends with both joined, the data "one", and requests of the sizes 1 and 2.
type story struct {
	t                   *testing.T
	platform, near, far *environment
}

func (s *story) awaitJoined() {
	s.t.Helper()
	s.near.awaitFile("got", "one near.db=1")
	s.far.awaitFile("got", "one far.db=2")
	for _, consumer := range []*environment{s.near, s.far} {
		consumer.awaitStanding("db joined", "")
		consumer.awaitFile("one", "kept")
		s.platform.awaitStanding(consumer.name+".db joined", "")
	}
}

func (s *story) awaitHealth(status string) {
	s.t.Helper()
	eventually(s.t, func() string {
		if health := s.far.status().GetRelations()[0].GetHealth(); health.GetStatus() != status || health.GetMessage() != "by platform" {
			return fmt.Sprint("the offer's health is ", health)
		}
		return ""
	})
}

func TestTheLifeOfAnOffer(t *testing.T) {
	t.Parallel()
	here, there := newController(t), newController(t)
	s := &story{t, here.environment("platform"), here.environment("near"), there.environment("far")}
	for _, chapter := range []struct {
		name string
		tell func()
	}{
		{"joining", s.joining},
		{"a request of the wrong type", s.wrongType},
		{"a revocation outlasts restarts", s.revocation},
		{"a suspension destroys nothing", s.suspension},
		{"another writer changes the relation's row", s.otherWriter},
		{"work for a consumer fails", s.failure},
		{"a consumer is restored from a backup", s.restoration},
		{"macaroons expire", s.expiry},
		{"leaving while the offer is away or revoked", s.leaving},
		{"an offer is removed and made again", s.removal},
	} {
		t.Log(chapter.name)
		chapter.tell()
		s.awaitJoined()
	}
	t.Log("the end")
	s.ending()
}

func (s *story) joining() {
	s.platform.release(offering("one"))
	s.near.release(consuming("1"))
	s.far.release(consuming("2"))
	s.near.awaitStanding("db joining", "reeve offer grant platform.db --to near")
	eventually(s.t, func() string {
		if status := s.near.status(); status.GetStatus() != "waiting" || status.GetCounts()["undefined"] == 0 {
			return fmt.Sprint("a release without its grant is at ", status)
		}
		return ""
	})
	s.platform.grant("near")
	token := s.platform.token("far")
	s.platform.awaitStanding("far joining", "no relation registered")
	s.far.accept(token)
	s.awaitHealth("deployed")

	// A second environment with the same token does not get the first one's reply.
	twin := s.far.environment("twin")
	twin.accept(token)
	twin.release(consuming("3"))
	twin.awaitStanding("db joining", "another environment holds the key far.db")
	twin.wantFile("got", absent)
	twin.release("")
	twin.awaitNoRelation()
	s.platform.awaitFile("far.db", "2")
}

func (s *story) wrongType() {
	s.far.release(consuming(`"many"`))
	s.far.awaitStanding("db joined", "size: a number is required")
	s.platform.awaitStanding("far.db joined", "the one before it stays")
	s.near.release(consuming("5"))
	s.near.awaitFile("got", "one near.db=5")
	s.platform.wantFile("far.db", "2")
	s.far.wantFile("got", "one far.db=2")

	// It is judged again when the type changes.
	s.platform.release(strings.Replace(offering("one"), "size = number", "size = string", 1))
	s.far.awaitFile("got", "one far.db=many")
	s.far.release(consuming("2"))
	s.near.release(consuming("1"))
	s.platform.release(offering("one"))
}

func (s *story) revocation() {
	s.platform.revoke("far")
	s.platform.release(offering("two"))
	s.far.release(consuming("7"))
	s.near.awaitFile("got", "two near.db=1")
	s.platform.stop()
	s.far.restart()
	s.far.awaitStanding("db unreachable", "no controller answers")
	s.platform.start()
	s.far.awaitStanding("db suspended", "revoked")
	s.platform.awaitStanding("far.db suspended", "revoked")
	s.far.wantFile("got", "one far.db=2")
	s.platform.wantFile("far.db", "2")

	// A new token does not revive the old one.
	token := s.platform.token("far")
	s.far.awaitStanding("db suspended", "has not accepted the new one")
	s.far.wantFile("got", "one far.db=2")
	s.far.accept(token)
	s.far.awaitFile("got", "two far.db=7")
	s.far.release(consuming("2"))
	s.platform.release(offering("one"))
}

func (s *story) suspension() {
	s.platform.suspend("near", true)
	s.platform.suspend("", true)
	s.far.awaitStanding("db suspended", "suspended the offer")
	s.platform.release(offering("three"))
	s.far.wantFile("one", "kept")
	s.platform.suspend("", false)
	s.far.awaitFile("three", "kept")
	s.near.awaitStanding("db suspended", "suspended this consumer")
	s.near.wantFile("one", "kept")
	s.near.wantFile("got", "one near.db=1")
	s.platform.wantFile("near.db", "1")
	s.platform.suspend("near", false)
	s.near.awaitFile("three", "kept")
	s.platform.release(offering("one"))
}

// otherWriter makes the link's next save stale, and wakes nobody.
func (s *story) otherWriter() {
	conn, err := pgx.Connect(s.t.Context(), s.far.database)
	check(s.t, err)
	defer conn.Close(s.t.Context())
	check(s.t, errOf(conn.Exec(s.t.Context(), `UPDATE relations SET revision = revision - 1`)))
	s.platform.release(offering("two"))
	s.far.awaitFile("got", "two far.db=2")
	s.platform.release(offering("one"))
}

func (s *story) failure() {
	s.platform.release(offering("one") + `
		resource "host_exec" "small" {
			for_each = offer.db.requests
			command  = "test ${each.value.size} -lt 10"
		}`)
	check(s.t, errOf(s.platform.Wait(s.t.Context(), &adminv1.WaitRequest{Environment: "platform"})))
	s.far.release(consuming("10"))
	s.awaitHealth("degraded")
	s.far.release(consuming("2"))
	s.awaitHealth("deployed")
	s.platform.release(offering("one"))
}

func (s *story) restoration() {
	s.far.stop()
	s.platform.awaitStanding("far.db unreachable", "not connected")
	s.platform.release(offering("since"))
	s.far.restore()
	s.far.awaitStanding("db suspended", "reeve env resume")
	s.near.awaitFile("got", "since near.db=1")
	if complaint := s.platform.lacks("far.db unreachable", ""); complaint != "" {
		s.t.Error(complaint)
	}
	s.far.halt(false)
	s.far.awaitFile("got", "since far.db=2")
	s.platform.release(offering("one"))
}

func (s *story) expiry() {
	const lifetime = time.Second
	s.platform.set("macaroon_lifetime", lifetime.String())
	s.far.restart()
	s.platform.awaitStanding("far.db joined", "")
	neverRevoked := func(until func() bool) {
		eventually(s.t, func() string {
			if s.far.lacks("db suspended", "") == "" || s.far.lacks("db terminated", "") == "" {
				s.t.Fatalf("an expired macaroon led to %q", s.far.standings())
			}
			if !until() {
				return fmt.Sprint("far is at ", s.far.standings())
			}
			return ""
		})
	}
	began := time.Now()
	neverRevoked(func() bool { return time.Since(began) > 2*lifetime })
	s.platform.release(offering("renewed"))
	s.far.awaitFile("got", "renewed far.db=2")

	s.far.stop()
	s.platform.awaitStanding("far.db unreachable", "not connected")
	s.platform.release(offering("one"))
	time.Sleep(5 * lifetime)
	s.platform.wantFile("far.db", "2")
	s.platform.set("macaroon_lifetime", "1h")
	s.far.start()
	neverRevoked(func() bool { return s.far.differs("got", "one far.db=2") == "" })
}

func (s *story) leaving() {
	s.platform.revoke("far")
	s.platform.stop()
	s.far.release("")
	s.far.awaitStanding("db dying", "no controller answers")
	s.far.restart()
	s.platform.start()
	s.far.awaitNoRelation()
	s.platform.awaitFile("far.db", absent)

	// A halted environment withdraws no reply, so its side of a goodbye can be seen.
	s.platform.halt(true)
	s.near.release("")
	s.platform.awaitStanding("near.db dying", "has left")
	s.platform.halt(false)
	s.platform.awaitFile("near.db", absent)

	s.platform.grant("far")
	s.far.release(consuming("2"))
	s.near.release(consuming("1"))
}

func (s *story) removal() {
	old := s.platform.token("far")
	err := errOf(s.platform.RemoveOffer(s.t.Context(), &adminv1.RemoveOfferRequest{Environment: "platform", Offer: "db"}))
	if !errors.Is(err, errkind.InUse) {
		s.t.Fatalf("removing an offer that has relations: %v", err)
	}
	s.platform.release("")
	for _, consumer := range []*environment{s.near, s.far} {
		consumer.awaitStanding("db terminated", "platform.db was removed")
		s.platform.awaitStanding(consumer.name+".db terminated", "the offer was removed")
		eventually(s.t, func() string {
			if status := consumer.status(); status.GetCounts()["undefined"] != 2 {
				return fmt.Sprint("a terminated consumer is at ", status)
			}
			return ""
		})
		consumer.wantFile("one", "kept")
	}

	s.platform.release(offering("again"))
	stranger := s.far.environment("stranger")
	stranger.accept(old)
	stranger.release(consuming("9"))
	stranger.awaitStanding("db terminated", "")
	stranger.release("")
	stranger.awaitNoRelation()
	s.near.awaitStanding("db terminated", "")
	s.near.wantFile("got", "one near.db=1")

	s.platform.grant("near")
	s.far.accept(s.platform.token("far"))
	s.far.awaitFile("got", "again far.db=2")
	s.platform.release(offering("one"))
}

// ending has each side end a relation alone.
func (s *story) ending() {
	ctx := s.t.Context()
	deleteNear := func() error {
		return errOf(s.near.DeleteEnvironment(ctx, &adminv1.DeleteEnvironmentRequest{Environment: "near"}))
	}
	s.near.release(`relation "db" { offer = "platform.db" }`)
	s.near.awaitStanding("db joined", `attribute "size" is required`)
	eventually(s.t, func() string {
		if err := deleteNear(); err == nil || !strings.Contains(err.Error(), "still declares the relation db") {
			return fmt.Sprint("removing an environment that has a relation: ", err)
		}
		return ""
	})
	s.near.release("")
	check(s.t, deleteNear())
	s.platform.awaitFile("near.db", absent)
	if complaint := s.platform.lacks("near ", ""); complaint == "" {
		s.t.Errorf("the grant outlived its environment: %q", s.platform.standings())
	}

	s.platform.stop()
	remove := &adminv1.RemoveRelationRequest{Environment: "far", Name: "db", Force: true}
	s.far.release("")
	s.far.awaitStanding("db dying", "reeve relation remove db --force")
	check(s.t, errOf(s.far.RemoveRelation(ctx, remove)))
	eventually(s.t, func() string { return strings.Join(s.far.parties(), ", ") })
	s.far.release(consuming("4"))
	s.far.awaitStanding("db unreachable", "")
	check(s.t, errOf(s.far.RemoveRelation(ctx, remove)))
	s.far.awaitStanding("db terminated", "ended by admin")
	s.far.release("")
	s.far.awaitNoRelation()

	s.platform.start()
	s.platform.awaitStanding("far.db unreachable", "")
	s.platform.removeGrant("far")
	s.platform.awaitFile("far.db", absent)
}

func TestEnvironmentsThatFeedEachOtherAreHeld(t *testing.T) {
	t.Parallel()
	c := newController(t)
	platform, shop := c.environment("platform"), c.environment("shop")
	platform.release(`
		offer "db" {
			data = sum(concat([0], values(offer.db.requests))) + 1
		}`)
	platform.grant("shop")
	shop.release(`
		relation "db" {
			offer   = "platform.db"
			request = relation.db.data
		}`)
	eventually(t, func() string {
		warnings := fmt.Sprint(platform.status().GetWarnings(), shop.status().GetWarnings())
		if !strings.Contains(warnings, "(platform -> shop -> platform)") && !strings.Contains(warnings, "(shop -> platform -> shop)") {
			return "the warnings are " + warnings
		}
		return ""
	})
}

func TestAnOfferOutlivesItsControllers(t *testing.T) {
	t.Parallel()
	first := newController(t)
	platform, far := first.environment("platform"), newController(t).environment("far")
	second := newControllerOn(t, first.database, first.keyFile)
	platform.release(offering("one"))

	// The token's first address is of a controller that did not publish the offer.
	platform.controller = second
	var token string
	eventually(t, func() string {
		token = platform.token("far")
		if parsed, err := auth.ParseToken(token); err != nil || len(parsed.Addresses) < 2 {
			return fmt.Sprint("the token has the addresses ", parsed.Addresses, err)
		}
		return ""
	})
	far.accept(token)
	far.release(consuming("1"))
	far.awaitFile("got", "one far.db=1")

	second.stop()
	platform.controller = first
	platform.release(offering("two"))
	far.release(consuming("2"))
	far.awaitFile("got", "two far.db=2")
	platform.awaitStanding("far.db joined", "")

	// Nor need any controller of the token be left, even after the consumer's restart.
	third := newControllerOn(t, first.database, first.keyFile)
	eventually(t, func() string {
		if parsed, err := auth.ParseToken(platform.token("far")); err != nil || len(parsed.Addresses) < 2 {
			return fmt.Sprint("the first controller knows of ", parsed.Addresses, err)
		}
		return ""
	})
	first.stop()
	platform.controller = third
	platform.release(offering("three"))
	far.awaitFile("got", "three far.db=2")
	far.restart()
	far.release("")
	platform.awaitFile("far.db", absent)
}
