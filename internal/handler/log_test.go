package handler

import "testing"

func TestASecretStaysMaskedThoughAPartOfItIsColoured(t *testing.T) {
	var log Log
	log.Conceal("topsecret")
	log.Conceal("two\r\nlines")
	const want = "(sensitive) and (sensitive)"
	if got := log.Redact("\x1b[31mtop\x1b[0msecret and two\r\nlines"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
