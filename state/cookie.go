package state

import "encoding/base64"

// SealCookie returns a text that only a controller of this database can open.
func (db *DB) SealCookie(text string) string {
	return base64.RawURLEncoding.EncodeToString(db.seal([]byte(text), place("cookies", 0, "")))
}

// OpenCookie undoes SealCookie.
func (db *DB) OpenCookie(cookie string) (string, error) {
	sealed, err := base64.RawURLEncoding.DecodeString(cookie)
	if err != nil {
		return "", err
	}
	text, err := db.unseal(sealed, place("cookies", 0, ""))
	return string(text), err
}
