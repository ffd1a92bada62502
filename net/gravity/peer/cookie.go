package peer

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
)

// cookieKey makes the cookies with which a guest proves that it receives at its address, so that the host
// stores nothing for a hello. A host takes a new key whenever it accepts a cookie, so each works once.
type cookieKey string

func newCookieKey() cookieKey { return cookieKey(rand.Text()) }

// cookieFor returns the cookie for the address and nonce of a hello.
func (k cookieKey) cookieFor(r *received) string {
	mac := hmac.New(sha256.New, []byte(k))
	mac.Write([]byte(r.from.String() + " " + r.Hello.Nonce))
	return shortHash(mac.Sum(nil))
}

// verify reports whether a hello has its cookie.
func (k cookieKey) verify(r *received) bool {
	return hmac.Equal([]byte(r.Hello.Cookie), []byte(k.cookieFor(r)))
}

// shortHash returns 72 bits of a hash as text.
func shortHash(hash []byte) string { return base64.RawURLEncoding.EncodeToString(hash[:9]) }

func newNonce() string { return rand.Text()[:16] }
