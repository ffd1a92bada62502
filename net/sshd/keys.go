package sshd

import (
	"bytes"
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"
	"golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// HostKey returns the key in the file at path. If there is no file it makes one that only its owner can read.
func HostKey(path string) (ssh.Signer, error) {
	saved, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		saved, err = makeHostKey(path)
	}
	if err != nil {
		return nil, fmt.Errorf("host key: %w", err)
	}
	key, err := ssh.ParsePrivateKey(saved)
	if err != nil {
		return nil, fmt.Errorf("the host key %s is unusable (%w); restore it, or remove it to make a new one", path, err)
	}
	return key, nil
}

func makeHostKey(path string) ([]byte, error) {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	block, err := ssh.MarshalPrivateKey(key, "flipfire")
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	encoded := pem.EncodeToMemory(block)
	return encoded, atomic.WriteFile(path, bytes.NewReader(encoded))
}

// KeySet is the fingerprints of the keys that may enter a private server.
type KeySet map[string]bool

// narrowingOptions limit who may use a key. Ignoring one would let in more than the file says.
var narrowingOptions = []string{"from", "cert-authority", "principals", "expiry-time"}

// AuthorizedKeys reads a file in OpenSSH's format. Every line must be understood, and there must be a key.
func AuthorizedKeys(path string) (KeySet, error) {
	saved, err := os.ReadFile(path)
	if err == nil {
		saved, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), saved)
	}
	if err != nil {
		return nil, fmt.Errorf("authorized keys: %w", err)
	}
	keys := KeySet{}
	for i, line := range bytes.Split(saved, []byte("\n")) {
		if line = bytes.TrimSpace(line); len(line) == 0 || line[0] == '#' {
			continue
		}
		key, _, options, _, err := ssh.ParseAuthorizedKey(line)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: this is not a public key; each line is the content of one .pub file", path, i+1)
		}
		for _, option := range options {
			if name, _, _ := strings.Cut(strings.ToLower(option), "="); slices.Contains(narrowingOptions, name) {
				return nil, fmt.Errorf("%s:%d: the option %q is not supported; remove it or the line", path, i+1, name)
			}
		}
		keys[ssh.FingerprintSHA256(key)] = true
	}
	if len(keys) == 0 {
		return nil, fmt.Errorf("%s holds no keys, so nobody could enter", path)
	}
	return keys, nil
}
