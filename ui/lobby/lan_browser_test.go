package lobby

import (
	"context"
	"fmt"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/game/gravity/model"
	"flipfire/net/discovery"
	"flipfire/net/gravity/peer"
	"flipfire/net/link"
	"flipfire/ui/term"
	"flipfire/ui/term/termtest"
)

func TestAGameIsListedOnceAtItsBestAddress(t *testing.T) {
	const best, second, dead = "192.0.2.1", "169.254.0.1", "192.0.2.99"
	synctest.Test(t, func(t *testing.T) {
		memory := link.NewMemory()
		hosts := map[string]peer.Peer{}
		for _, ip := range []string{best, second} {
			game, _, err := peer.Listen(memory.Host(netip.MustParseAddr(ip)), "", peer.Options{})
			if err != nil {
				t.Fatal(err)
			}
			defer game.Close()
			game.Tick(model.Inputs{})
			hosts[ip] = game
		}
		network := memory.Host(netip.MustParseAddr("192.0.2.2"))
		device := termtest.NewDevice(t, 80, 24)
		err := term.Run(t.Context(), device, nil, func(ctx context.Context, terminal *term.Terminal) error {
			browser := &lanBrowser{ctx: ctx, network: network, terminal: terminal}
			announce := func(id string) {
				for _, ip := range []string{second, dead, best} {
					addr := netip.AddrPortFrom(netip.MustParseAddr(ip), peer.DefaultPort)
					browser.Found(discovery.Host{ID: id, Service: discovery.Gravity, Addr: addr})
				}
			}
			expect := func(after time.Duration, want string, entries int) {
				t.Helper()
				time.Sleep(after)
				synctest.Wait()
				got := ""
				for _, game := range browser.reachableGames(discovery.Gravity) {
					got += fmt.Sprint(game.ID, " at ", game.Addr.Addr())
				}
				browser.mu.Lock()
				defer browser.mu.Unlock()
				if got != want || len(browser.entries) != entries {
					t.Errorf("listed %q of %d entries, want %q of %d", got, len(browser.entries), want, entries)
				}
			}
			announce("first")
			expect(3*time.Second, "first at "+best, 3)
			announce("restarted")
			expect(3*time.Second, "restarted at "+best, 3)
			_ = hosts[best].Close()
			expect(5*time.Second, "restarted at "+second, 3)
			expect(lanEntryTimeout, "restarted at "+second, 1)
			browser.Gone("restarted")
			expect(0, "", 0)
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	})
}
