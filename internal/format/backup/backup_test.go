package backup

import (
	"bytes"
	"crypto/rand"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/security/seal"
)

func newRing(t testing.TB) seal.Ring {
	key, err := seal.NewKey()
	if err != nil {
		t.Fatal(err)
	}
	return seal.Ring{key}
}

func write(t testing.TB, master seal.Ring, sections ...[]byte) []byte {
	var file bytes.Buffer
	key := newRing(t)[0]
	w, err := NewWriter(&file, key, master.Wrap(key))
	for _, section := range sections {
		if err == nil {
			_, err = w.Write(section)
		}
		if err == nil {
			err = w.EndSection()
		}
	}
	if err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func read(file []byte, master seal.Ring, count int) (sections [][]byte, err error) {
	r, err := NewReader(bytes.NewReader(file), master)
	if err != nil {
		return nil, err
	}
	for range count {
		section, err := io.ReadAll(r)
		if err != nil {
			return nil, err
		}
		sections = append(sections, section)
	}
	return sections, r.Close()
}

func TestSectionsComeBackWholeAndSealed(t *testing.T) {
	noise := make([]byte, 2*pieceSize+1)
	rand.Read(noise)
	master, want := newRing(t), [][]byte{[]byte("a secret"), {}, noise, noise[:pieceSize], {}}
	file := write(t, master, want...)
	got, err := read(file, append(slices.Clone(master), newRing(t)...), len(want))
	if err != nil || !slices.EqualFunc(got, want, bytes.Equal) {
		t.Fatalf("%d sections came back, with %v", len(got), err)
	}
	if bytes.Contains(file, want[0]) || bytes.Contains(file, noise[:16]) {
		t.Error("the file can be read without its key")
	}
}

func TestEveryCutAndEveryAlteredByteIsRefused(t *testing.T) {
	master := newRing(t)
	file := write(t, master, []byte("one"), []byte("two"))
	for i := range file {
		altered := slices.Clone(file)
		altered[i] ^= 1
		for what, damaged := range map[string][]byte{"cut": file[:i], "altered": altered} {
			if _, err := read(damaged, master, 2); !errors.Is(err, errors.NotValid) {
				t.Errorf("%s at byte %d: %v", what, i, err)
			}
		}
	}
}

func TestARefusalSaysWhy(t *testing.T) {
	master := newRing(t)
	file := write(t, master, []byte("one"))
	for want, given := range map[string][]byte{
		"not a file that `reeve backup` made": bytes.Repeat([]byte("x"), 10_000),
		"has format 2":                        bytes.Replace(file, []byte("1\n"), []byte("2\n"), 1),
		"line ends were converted":            bytes.ReplaceAll(file, []byte("\n"), []byte("\r\n")),
		"no key in the key file opens it":     write(t, newRing(t), []byte("one")),
		"goes on after its end":               slices.Concat(file, file),
		"lacks a section":                     write(t, master),
		"cut short after byte":                file[:len(file)-1],
	} {
		if _, err := read(given, master, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// FuzzRead changes a stretch of a backup, which must then be refused or read as it was.
func FuzzRead(f *testing.F) {
	master := newRing(f)
	file := write(f, master, []byte("one"), []byte("two"))
	f.Add(uint16(0), uint16(0), []byte{})
	f.Add(uint16(15), uint16(4), []byte{0xff, 0xff, 0xff, 0xff})
	f.Add(uint16(len(file)), uint16(0), file)
	f.Fuzz(func(t *testing.T, at, drop uint16, insert []byte) {
		from := min(int(at), len(file))
		got, err := read(slices.Concat(file[:from], insert, file[min(from+int(drop), len(file)):]), master, 2)
		if err == nil && (string(got[0]) != "one" || string(got[1]) != "two") || err != nil && !errors.Is(err, errors.NotValid) {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}
