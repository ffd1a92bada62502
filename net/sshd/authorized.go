package sshd

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// noTouchRequired names both an option and an extension. It lets a security key sign without being touched.
const noTouchRequired = "no-touch-required"

// KeySet is the keys that may connect to a private server.
type KeySet map[listedKey]keyOptions

// listedKey identifies a line of the file. A line with a plain key admits that key and any certificate
// of it. A line with a certificate admits any certificate of its key, but not the plain key.
type listedKey struct {
	fingerprint   string
	isCertificate bool
}

func listedKeyOf(identity Identity) listedKey {
	return listedKey{fingerprint: identity.Key, isCertificate: identity.Certificate != ""}
}

// lookUp returns the options of the line that admits identity, if there is one.
func (keys KeySet) lookUp(identity Identity) (options keyOptions, listed bool) {
	options, listed = keys[listedKeyOf(identity)]
	if !listed {
		options, listed = keys[listedKey{fingerprint: identity.Key}]
	}
	return options, listed
}

// keyOptions is the effect of the options before a key in an authorized_keys file.
type keyOptions struct {
	command    *string // replaces the client's, unless nil
	noTerminal bool
	noTouch    bool
}

// AuthorizedKeys reads a file in OpenSSH's format. Every line must be understood, and there must be a key.
// If a key is listed twice, its first line counts.
func AuthorizedKeys(path string) (KeySet, error) {
	content, err := os.ReadFile(path)
	if err == nil {
		content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	}
	if err != nil {
		return nil, fmt.Errorf("authorized keys: %w", err)
	}
	keys := KeySet{}
	for i, line := range bytes.Split(content, []byte("\n")) {
		line = bytes.TrimSpace(line)
		if len(line) == 0 || line[0] == '#' {
			continue
		}
		if err := keys.add(line); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
	}
	if len(keys) == 0 {
		return nil, fmt.Errorf("%s holds no keys, so nobody could enter", path)
	}
	return keys, nil
}

func (keys KeySet) add(line []byte) error {
	key, _, optionTexts, _, err := ssh.ParseAuthorizedKey(line)
	if err != nil {
		return errors.New("this is not a public key; each line is the content of one .pub file")
	}
	options := keyOptions{noTouch: waivesTouch(key)}
	for _, option := range optionTexts {
		if err := options.apply(option); err != nil {
			return err
		}
	}
	entry := listedKeyOf(identify(key))
	if _, listed := keys[entry]; !listed {
		keys[entry] = options
	}
	return nil
}

// apply refuses any option that would not have its meaning in sshd(8), since to ignore one
// could let in more than the file says.
func (o *keyOptions) apply(option string) error {
	name, value, _ := strings.Cut(option, "=")
	switch strings.ToLower(name) {
	case "command":
		o.command = new(strings.Trim(value, `"`))
	case "restrict", "no-pty":
		o.noTerminal = true
	case "pty":
		o.noTerminal = false
	case noTouchRequired:
		o.noTouch = true
	case "touch-required":
		o.noTouch = false
	case "no-verify-required":
		// This is the default.
	case "environment":
		// It has no effect in sshd either, unless that is configured with PermitUserEnvironment.
	case "agent-forwarding", "no-agent-forwarding", "port-forwarding", "no-port-forwarding",
		"x11-forwarding", "no-x11-forwarding", "user-rc", "no-user-rc", "permitopen", "permitlisten", "tunnel":
		// These govern features that no key has here.
	default:
		return fmt.Errorf("the option %q is not supported; remove it or the line", name)
	}
	return nil
}

// waivesTouch reports whether key is a certificate for which the library accepts a signature made without a touch.
func waivesTouch(key ssh.PublicKey) bool {
	certificate, ok := key.(*ssh.Certificate)
	if !ok {
		return false
	}
	_, waived := certificate.Extensions[noTouchRequired]
	return waived
}
