package sshd

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/crypto/ssh"

	"flipfire/net/admit"
)

// securityKey signs as a FIDO authenticator does, by OpenSSH's PROTOCOL.u2f.
type securityKey struct {
	private ed25519.PrivateKey
	touched bool
}

const securityKeyApplication = "ssh:"

func newSecurityKey(touched bool) securityKey {
	return securityKey{ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)), touched}
}

func (k securityKey) PublicKey() ssh.PublicKey {
	return must(ssh.ParsePublicKey(ssh.Marshal(struct{ Type, Key, Application string }{
		ssh.KeyAlgoSKED25519, string(k.private.Public().(ed25519.PublicKey)), securityKeyApplication,
	})))
}

func (k securityKey) Sign(_ io.Reader, data []byte) (*ssh.Signature, error) {
	flagsAndCounter := make([]byte, 5)
	if k.touched {
		flagsAndCounter[0] = 1
	}
	application := sha256.Sum256([]byte(securityKeyApplication))
	message := sha256.Sum256(data)
	signature := ed25519.Sign(k.private, slices.Concat(application[:], flagsAndCounter, message[:]))
	return &ssh.Signature{Format: ssh.KeyAlgoSKED25519, Blob: signature, Rest: flagsAndCounter}, nil
}

// certify returns key with a new certificate from an authority that nobody trusts.
func certify(t *testing.T, key ssh.Signer, extensions ...string) ssh.Signer {
	certificate := &ssh.Certificate{Key: key.PublicKey(), CertType: ssh.UserCert, ValidPrincipals: []string{"ada"}}
	certificate.Extensions = map[string]string{}
	for _, name := range extensions {
		certificate.Extensions[name] = ""
	}
	if err := certificate.SignCert(rand.Reader, newKey(t)); err != nil {
		t.Fatal(err)
	}
	return must(ssh.NewCertSigner(certificate, key))
}

func keyLine(options string, key ssh.Signer) string {
	return options + " " + string(ssh.MarshalAuthorizedKey(key.PublicKey()))
}

func loadKeys(t *testing.T, content string) (KeySet, error) {
	path := filepath.Join(t.TempDir(), "keys")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return AuthorizedKeys(path)
}

func TestOptionsThatAreNotEnforcedAreRefused(t *testing.T) {
	for _, option := range []string{
		"verify-required", "Verify-Required", "cert-authority", `principals="ada"`, `expiry-time="20300101"`, "no-ptty",
	} {
		name, _, _ := strings.Cut(option, "=")
		_, err := loadKeys(t, keyLine("no-user-rc,"+option, newKey(t)))
		if err == nil || !strings.Contains(err.Error(), `keys:1: the option "`+name+`"`) {
			t.Errorf("%s: %v", option, err)
		}
	}
}

func TestWhoAnAuthorizedKeyAdmits(t *testing.T) {
	key := newKey(t)
	touched := newSecurityKey(true)
	untouched := newSecurityKey(false)
	for name, tc := range map[string]struct {
		file     string
		client   ssh.Signer
		admitted bool
	}{
		"no forwarding":         {keyLine(`no-port-forwarding,no-X11-forwarding,permitopen="a:1"`, key), key, true},
		"no-pty":                {keyLine("no-pty", key), key, false},
		"restrict":              {keyLine("restrict", key), key, false},
		"restrict,pty":          {keyLine("restrict,pty", key), key, true},
		"the first line counts": {keyLine("no-pty", key) + keyLine("", key), key, false},
		"a touch":               {keyLine("", touched), touched, true},
		"no touch":              {keyLine("", touched), untouched, false},
		"no-touch-required":     {keyLine("no-touch-required", touched), untouched, true},
		"a self-made waiver":    {keyLine("", touched), certify(t, untouched, noTouchRequired), false},
		"a listed waiver": {
			keyLine("", certify(t, touched, noTouchRequired)), certify(t, untouched, noTouchRequired), true,
		},
		"a certificate of the key":     {keyLine("", key), certify(t, key), true},
		"a renewed certificate":        {keyLine("", certify(t, key)), certify(t, key), true},
		"a certificate of another key": {keyLine("", certify(t, key)), certify(t, newKey(t)), false},
		"the bare key":                 {keyLine("", certify(t, key)), key, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			_, err := startServer(t, admit.Limits{}, must(loadKeys(t, tc.file))).dial(t, tc.client)
			if (err == nil) != tc.admitted {
				t.Errorf("%s: got %v", name, err)
			}
		})
	}
}

func TestAForcedCommandReplacesTheClients(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		key := newKey(t)
		server := startServer(t, admit.Limits{}, must(loadKeys(t, keyLine(`command="forced"`, key))))
		if got := string(must(server.terminal(t, key).Output("other"))); !strings.HasSuffix(got, " forced") {
			t.Errorf("got %q", got)
		}
	})
}

func wantIdentity(t *testing.T, server *testServer, want ssh.Signer, offered ...ssh.Signer) {
	t.Helper()
	got := string(must(server.terminal(t, offered...).Output("")))
	if fingerprint := ssh.FingerprintSHA256(want.PublicKey()); !strings.HasSuffix(got, "key="+fingerprint) {
		t.Errorf("got %q, want the key %s", got, fingerprint)
	}
}

func TestAPublicServerNeedsNoTouch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		wantIdentity(t, startServer(t, admit.Limits{}, nil), newSecurityKey(false), newSecurityKey(false))
	})
}

// lockedKey takes a while to sign, or else fails to, as at a prompt for its passphrase.
type lockedKey struct {
	ssh.Signer
	err     error
	prompts int
}

func (k *lockedKey) Sign(random io.Reader, data []byte) (*ssh.Signature, error) {
	k.prompts++
	time.Sleep(3 * time.Second)
	if k.err != nil {
		return nil, k.err
	}
	return k.Signer.Sign(random, data)
}

func TestAKnownKeyBecomesTheIdentityOnlyIfItSigns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := startServer(t, admit.Limits{}, nil)
		own, known := newKey(t), newKey(t)
		server.clientVersion = "SSH-2.0-OpenSSH_9.2"
		server.Known = func(fingerprint string) bool { return fingerprint == ssh.FingerprintSHA256(known.PublicKey()) }
		// This client starts its list again after a partial success, so it offers known only if the list changes.
		connect := func(secondKey ssh.Signer) (ssh.Conn, <-chan ssh.NewChannel, <-chan *ssh.Request, error) {
			lists := [][]ssh.Signer{{own}, {secondKey}}
			next := ssh.PublicKeysCallback(func() (list []ssh.Signer, _ error) {
				list = lists[0]
				lists = lists[1:]
				return list, nil
			})
			return ssh.NewClientConn(must(server.network.Dial(t.Context(), ":22")), "", &ssh.ClientConfig{
				Auth:            []ssh.AuthMethod{ssh.RetryableAuthMethod(next, 1), ssh.KeyboardInteractive(nil)},
				ClientVersion:   server.clientVersion,
				HostKeyCallback: ssh.FixedHostKey(server.HostKey.PublicKey()),
			})
		}
		locked := &lockedKey{Signer: known, err: io.EOF}
		for secondKey, want := range map[ssh.Signer]ssh.Signer{known: known, locked: own} {
			conn, channels, requests, err := connect(secondKey)
			if err != nil {
				t.Fatal(err)
			}
			session := must(ssh.NewClient(conn, channels, requests).NewSession())
			_ = session.RequestPty("foot", 24, 80, nil)
			got := string(must(session.Output("")))
			if !strings.HasSuffix(got, ssh.FingerprintSHA256(want.PublicKey())) {
				t.Errorf("with a %T: got %q", secondKey, got)
			}
			_ = conn.Close()
		}
		if _, _, _, err := connect(mismatchedKey{own, known.PublicKey()}); err == nil {
			t.Error("a false signature was let in")
		}
	})
}

func TestNobodyIsPromptedTwice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := startServer(t, admit.Limits{}, nil)
		server.clientVersion = "SSH-2.0-OpenSSH_9.2"
		key := &lockedKey{Signer: newKey(t)}
		wantIdentity(t, server, key, key)
		if key.prompts != 1 {
			t.Errorf("%d prompts", key.prompts)
		}
	})
}
