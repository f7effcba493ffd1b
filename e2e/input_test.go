package e2e

import (
	"encoding/binary"
	"os"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"
)

func wantMatch(t *testing.T, what, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(text) {
			t.Errorf("%s does not match %s:\n%s", what, pattern, text)
		}
	}
}

func TestABadReleaseChangesNothing(t *testing.T) {
	s := newSite(t)
	s.dev()
	const live = `
resource "test_object" "live" {
  count = 100
  name  = count.index
}`
	s.declare(live)
	s.apply().Exits(0)
	objects, actions := s.ledger.Objects(), s.Actions()
	same(t, "the number of objects", len(objects), 100)

	// Were any of these accepted, it would destroy all that is live.
	for _, bad := range []struct {
		name, source string
		said         []string
	}{
		{"a syntax error", "resource \"test_object\" \"a\" {\n  name = = 1\n}\n", []string{`main\.tf:2:10`, `name = = 1`}},
		{"an unknown reference", "resource \"test_object\" \"a\" {\n  name = test_object.gone.id\n}\n", []string{`main\.tf:2:10`, `name = test_object\.gone\.id`}},
		{"an unknown attribute", "resource \"test_object\" \"a\" { name = \"a\" }\noutput \"o\" {\n  value = test_object.a.colour\n}\n", []string{`main\.tf:3:`, `value = test_object\.a\.colour`}},
		{"a provider's unknown argument", "resource \"test_object\" \"a\" {\n  name  = \"a\"\n  vaule = 1\n}\n", []string{`main\.tf:3:3`, `vaule = 1`}},
		{"a host's unknown argument", "resource \"host_exec\" \"a\" {\n  command = \"true\"\n  unles   = \"true\"\n}\n", []string{`main\.tf:3:3`, `unles   = "true"`}},
		{
			"a cycle", "resource \"test_object\" \"a\" { name = test_object.b.id }\nresource \"test_object\" \"b\" { name = test_object.a.id }\n",
			[]string{`main\.tf:[12]:`, `(?i)cycle`, `resource "test_object" "[ab]" \{ name =`},
		},
	} {
		s.declare(bad.source)
		wantMatch(t, "the refusal of "+bad.name, s.apply().Exits(1).Stderr, bad.said...)
	}

	// Unlike a mode of 000, a link to nothing is unreadable for root too.
	check(t, os.Remove(s.Path("site/main.tf")))
	check(t, os.Symlink("unmounted/main.tf", s.Path("site/main.tf")))
	wantMatch(t, "the refusal of an unreadable file", s.apply().Exits(1).Stderr, `site/main\.tf`)

	check(t, os.RemoveAll(s.Path("site")))
	wantMatch(t, "the refusal of a missing folder", s.apply().Exits(1).Stderr, `site`)
	check(t, os.Mkdir(s.Path("site"), 0o755))
	wantMatch(t, "the refusal of an empty folder", s.apply().Exits(1).Stderr, `(?i)no configuration`)

	s.declare(live)
	wantMatch(t, "the next release", s.apply().Exits(0).Stdout, `^Release 2 deployed`)
	same(t, "the objects", s.ledger.Objects(), objects)
	same(t, "the actions", s.Actions(), actions)
}

func TestLineEndingsAndByteOrderMarksMakeNoDifference(t *testing.T) {
	s := newSite(t)
	s.dev()
	const source = `resource "host_file" "a" {
  path    = "${var.out}/a"
  content = <<-END
    first
      second${"\r"}
  END
}
`
	s.declare(source)
	s.apply().Exits(0)
	same(t, "the content", s.Read("out/a"), "first\n  second\r\n")
	files, actions := snapshot(t, s.Path("out")), s.Actions()

	crlf := strings.ReplaceAll(source, "\n", "\r\n")
	for _, saved := range []string{crlf, "\ufeff" + source, "\ufeff" + crlf} {
		s.declare(saved)
		s.apply().Exits(0)
	}
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		saved, err := binary.Append(nil, order, utf16.Encode([]rune("\ufeff"+crlf)))
		check(t, err)
		s.declare(string(saved))
		s.apply().Exits(0)
	}
	same(t, "the files", snapshot(t, s.Path("out")), files)
	same(t, "the actions", s.Actions(), actions)
}
