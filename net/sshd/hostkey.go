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

	"github.com/natefinch/atomic"
	"golang.org/x/crypto/ssh"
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
		const advice = "restore it, or remove it to make a new one"
		return nil, fmt.Errorf("the host key %s is unusable (%w); %s", path, err, advice)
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
