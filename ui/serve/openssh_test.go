//go:build unix

package serve

import (
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"flipfire/net/link"
	"flipfire/net/sshd"
	"flipfire/ui/term/termtest"
)

// openSSH is a server on loopback, and a folder of keys for the real ssh to bring to it.
type openSSH struct {
	*Server
	t   *testing.T
	dir string
}

// newOpenSSH makes the named keys. If private, the server admits only those.
func newOpenSSH(t *testing.T, private bool, keys ...string) *openSSH {
	if _, err := exec.LookPath("ssh"); err != nil {
		t.Skip("OpenSSH is not installed")
	}
	t.Parallel()
	o := &openSSH{t: t, dir: t.TempDir()}
	var listed []byte
	for _, name := range keys {
		public := ssh.MarshalAuthorizedKey(must(sshd.HostKey(filepath.Join(o.dir, name))).PublicKey())
		o.write(filepath.Join(o.dir, name+".pub"), public)
		listed = append(listed, public...)
	}
	config := Config{Network: link.Real{}, SSH: "127.0.0.1:0", Data: t.TempDir(), Log: slog.New(slog.DiscardHandler)}
	if private {
		config.AuthorizedKeys = filepath.Join(o.dir, "authorized_keys")
		o.write(config.AuthorizedKeys, listed)
	}
	o.Server = must(Start(config))
	t.Cleanup(o.Close)
	return o
}

func (o *openSSH) write(path string, content []byte) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		o.t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o600); err != nil {
		o.t.Fatal(err)
	}
}

// saveProfile stores a player under the fingerprint of a .pub file, which may be a certificate.
func (o *openSSH) saveProfile(file, name string) {
	key, _, _, _, err := ssh.ParseAuthorizedKey(must(os.ReadFile(filepath.Join(o.dir, file))))
	if err != nil {
		o.t.Fatal(err)
	}
	o.write(o.profilePath(ssh.FingerprintSHA256(key)), fmt.Appendf(nil, `{"version":1,"name":%q}`, name))
}

// certify writes a new key-cert.pub, signed by the key "ca".
func (o *openSSH) certify() {
	cmd := exec.Command("ssh-keygen", "-s", "ca", "-I", "ada", "key.pub")
	cmd.Dir = o.dir
	must(cmd.Output())
}

// connect runs ssh with no agent, no configuration and no key but those in options.
func (o *openSSH) connect(options string) *termtest.Screen {
	args := fmt.Sprintf("-tt -F none -o IdentityFile=none -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null "+
		"-o IdentityAgent=none -o BatchMode=yes %s -p %d 127.0.0.1", options, o.SSH.Port())
	cmd := exec.CommandContext(o.t.Context(), "ssh", strings.Fields(args)...)
	screen := termtest.NewScreen(o.t, 80, 24, must(cmd.StdinPipe()))
	cmd.Dir = o.dir
	cmd.Env = []string{"TERM=xterm"}
	cmd.Stdout = screen
	cmd.Stderr = screen
	if err := cmd.Start(); err != nil {
		o.t.Fatal(err)
	}
	o.t.Cleanup(func() { _ = cmd.Wait() })
	return screen
}

func (o *openSSH) wantPlayer(options, want string) {
	o.t.Helper()
	screen := o.connect(options)
	if got := screen.Await("Quit|What is your name|Permission denied"); got != "Quit" {
		o.t.Fatalf("%s: got %q, want %s", options, got, want)
	}
	screen.Type("s")
	if got := screen.Await(`Name +(\w+)`); got != want {
		o.t.Errorf("%s: got %s, want %s", options, got, want)
	}
}

func (o *openSSH) chooseName(options, name string) {
	o.t.Helper()
	screen := o.connect(options)
	screen.Await("What is your name")
	screen.Type(name + "\r")
	screen.Await("Quit")
	screen.Type("q")
	screen.Until("the session to end", func() bool { return screen.Unrestored() == nil })
}

func TestAClientWithNoKeyAndNoPromptsIsToldHowToPlay(t *testing.T) {
	o := newOpenSSH(t, false)
	refused := o.connect("")
	refused.Await("Permission denied")
	o.connect("-l " + refused.Await(`connect as (\S+)@HOST`)).Await("What is your name")
}

func TestAPrivateServerHasNoGuestUser(t *testing.T) {
	newOpenSSH(t, true, "key").connect("-l no-key").Await(`Permission denied \(publickey\)`)
}

func TestAKnownKeyIsPreferredInAnyOrder(t *testing.T) {
	for _, private := range []bool{false, true} {
		t.Run(fmt.Sprint("private=", private), func(t *testing.T) {
			o := newOpenSSH(t, private, "a", "b", "c")
			o.chooseName("-i b -i a -i c", "Ada")
			o.wantPlayer("-i b", "Ada")
			o.wantPlayer("-i a -i c -i b", "Ada")
			o.connect("-i a -i c").Await("What is your name")
		})
	}
}

func TestANewPlayerWithManyKeysIsTheFirst(t *testing.T) {
	var keys []string
	for i := range 60 {
		keys = append(keys, fmt.Sprint("key", i))
	}
	o := newOpenSSH(t, false, keys...)
	o.chooseName("-i "+strings.Join(keys, " -i "), "Ada")
	o.wantPlayer("-i key0", "Ada")
}

const certificateOnly = "-i key -o PubkeyAcceptedAlgorithms=ssh-ed25519-cert-v01@openssh.com"

func TestARenewedCertificateKeepsItsProfile(t *testing.T) {
	o := newOpenSSH(t, false, "key", "ca")
	o.certify()
	o.chooseName(certificateOnly, "Ada")
	o.certify()
	o.wantPlayer(certificateOnly, "Ada")
}

func TestAProfileStoredUnderACertificateMovesToItsKey(t *testing.T) {
	o := newOpenSSH(t, false, "key", "ca")
	o.certify()
	o.saveProfile("key-cert.pub", "Ada")
	o.wantPlayer("-i key", "Ada")
	o.certify()
	o.wantPlayer(certificateOnly, "Ada")
}

func TestAKeyAndItsCertificateKeepAProfileEach(t *testing.T) {
	o := newOpenSSH(t, false, "key", "ca")
	o.certify()
	o.saveProfile("key-cert.pub", "Ada")
	o.saveProfile("key.pub", "Bob")
	o.wantPlayer(certificateOnly, "Ada")
	o.wantPlayer("-i key -o PubkeyAcceptedAlgorithms=ssh-ed25519", "Bob")
}
