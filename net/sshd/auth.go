package sshd

import (
	"bytes"
	"errors"
	"time"

	"golang.org/x/crypto/ssh"
)

const (
	// maxAuthTries allows for an agent that holds many keys.
	maxAuthTries = 20
	// promptedSignTime is longer than a client takes to sign, unless it asks its user for a passphrase or a touch.
	promptedSignTime = 2 * time.Second
	// guestUser may connect to a public server with no authentication. It is an unlikely login name.
	guestUser = "no-key"
	// guestBanner goes to every client of a public server, since one that has no method left just disconnects.
	guestBanner = "flipfire: if permission is denied, connect as " + guestUser + "@HOST to play as a guest\r\n"
)

// Identity is the key whose signature the server verified. The zero value is a guest.
type Identity struct {
	// Key is the fingerprint of the key that signed. For a certificate, that is the key inside it.
	Key string
	// Certificate is the fingerprint of the whole certificate, if the key came in one.
	Certificate string

	options keyOptions
}

func identify(key ssh.PublicKey) Identity {
	if certificate, ok := key.(*ssh.Certificate); ok {
		return Identity{Key: ssh.FingerprintSHA256(certificate.Key), Certificate: ssh.FingerprintSHA256(certificate)}
	}
	return Identity{Key: ssh.FingerprintSHA256(key)}
}

// authenticator decides who is on one connection.
//
// A client offers its keys one at a time and never says which is the last, so to refuse a new key in
// the hope of a known one would shut new players out. Instead a new key signs, and is answered with
// partial success. OpenSSH then offers its other keys, and last that one again. The first of those that is
// known and signs takes over the identity.
type authenticator struct {
	server *Server
	// identity is set only from a key whose signature was verified.
	identity Identity

	lastAttempt time.Time // when the last request was decided
	skipped     int       // how many keys were refused in the search for a known one
}

func (a *authenticator) config() *ssh.ServerConfig {
	a.lastAttempt = time.Now()
	config := &ssh.ServerConfig{
		ServerVersion:             "SSH-2.0-flipfire",
		MaxAuthTries:              maxAuthTries,
		PublicKeyCallback:         a.checkKey,
		VerifiedPublicKeyCallback: a.keyVerified,
		AuthLogCallback:           func(ssh.ConnMetadata, string, error) { a.lastAttempt = time.Now() },
	}
	if a.server.Authorized == nil {
		// Clients try "none" before their keys, so it cannot be for everybody. They try keyboard-interactive after.
		config.NoClientAuth = true
		config.NoClientAuthCallback = acceptGuestUser
		config.KeyboardInteractiveCallback = acceptWithoutQuestions
		config.BannerCallback = func(conn ssh.ConnMetadata) string {
			if conn.User() == guestUser {
				return ""
			}
			return guestBanner
		}
	}
	config.AddHostKey(a.server.HostKey)
	return config
}

func acceptGuestUser(conn ssh.ConnMetadata) (*ssh.Permissions, error) {
	if conn.User() != guestUser {
		return nil, ssh.ErrNoAuth
	}
	return nil, nil
}

func acceptWithoutQuestions(ssh.ConnMetadata, ssh.KeyboardInteractiveChallenge) (*ssh.Permissions, error) {
	return nil, nil
}

// checkKey decides whether a key may sign. Anyone can offer any key, so it records nothing.
func (a *authenticator) checkKey(_ ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
	options, listed := a.server.Authorized.lookUp(identify(key))
	isPublic := a.server.Authorized == nil
	switch {
	case !listed && !isPublic:
		return nil, errors.New("not an authorized key")
	case options.noTerminal:
		return nil, &ssh.BannerError{
			Message: "flipfire: this key may not have a terminal; ask the host to add pty to its options\r\n",
		}
	case options.noTouch || isPublic:
		return &ssh.Permissions{Extensions: map[string]string{noTouchRequired: ""}}, nil
	case waivesTouch(key):
		return nil, errors.New("only the authorized keys can waive the touch: anyone can sign a certificate")
	}
	return nil, nil
}

func (a *authenticator) isKnown(identity Identity) bool {
	return a.server.Known(identity.Key) || (identity.Certificate != "" && a.server.Known(identity.Certificate))
}

// keyVerified records a key that has signed. If it is the first and is new, it answers with partial
// success, to search the client's other keys for a known one.
func (a *authenticator) keyVerified(
	conn ssh.ConnMetadata, key ssh.PublicKey, _ *ssh.Permissions, _ string,
) (*ssh.Permissions, error) {
	signer := identify(key)
	signer.options, _ = a.server.Authorized.lookUp(signer)
	isFirst := a.identity.Key == ""
	isKnown := a.isKnown(signer)
	if isFirst || isKnown {
		a.identity = signer
	}
	// The search costs a new player a second signature, which nobody should be prompted for.
	// Other clients than OpenSSH may give up after a partial success.
	prompted := time.Since(a.lastAttempt) >= promptedSignTime
	isOpenSSH := bytes.HasPrefix(conn.ClientVersion(), []byte("SSH-2.0-OpenSSH"))
	if !isFirst || isKnown || prompted || !isOpenSSH {
		return nil, nil
	}
	return nil, &ssh.PartialSuccessError{Next: ssh.ServerAuthCallbacks{
		PublicKeyCallback:           a.checkFurtherKey,
		KeyboardInteractiveCallback: acceptWithoutQuestions,
	}}
}

// checkFurtherKey is checkKey after a new key has signed. It skips other new keys, for as long as tries remain.
func (a *authenticator) checkFurtherKey(conn ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
	offered := identify(key)
	isRepeat := offered.Key == a.identity.Key && offered.Certificate == a.identity.Certificate
	if !isRepeat && a.skipped < maxAuthTries && !a.isKnown(offered) {
		a.skipped++
		return nil, errors.New("not a known key")
	}
	return a.checkKey(conn, key)
}
