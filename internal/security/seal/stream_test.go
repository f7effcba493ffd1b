package seal

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/juju/errors"
)

func TestAStreamOutlivesAPieceThatWasCutShort(t *testing.T) {
	key, err := NewKey()
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	long := strings.Repeat("secret ", maxPiece)
	for _, text := range []string{long, "lost", "last"} {
		if _, err := io.WriteString(key.SealStream(&file), text); err != nil {
			t.Fatal(err)
		}
		if text == "lost" {
			file.Truncate(file.Len() - 5)
		}
	}
	if strings.Contains(file.String(), "secret") {
		t.Fatal("the stream is readable")
	}
	var opened bytes.Buffer
	if err := key.OpenStream(&opened, &file); !errors.Is(err, ErrUnreadable) || opened.String() != long+"last" {
		t.Fatalf("opened %d bytes: %v", opened.Len(), err)
	}
}
