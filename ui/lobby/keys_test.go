package lobby

import (
	"net/netip"
	"strings"
	"testing"
	"time"
)

func pasted(text string) string { return "\x1b[200~" + text + "\x1b[201~" }

func TestAPasteGoesOnlyIntoAField(t *testing.T) {
	onLAN(t, func(n *lan) {
		ada := n.open("ada")
		ada.Type(pasted("q\r") + "sl")
		ada.Await("Look +unicode")
		ada.Type("n" + pasted(strings.Repeat("x", 17)))
		ada.Await("> ada +too long to paste")
		ada.Type(pasted("สวัสดี\r\nAda\n"))
		ada.Await("> สวัสดี Ada ")
		ada.Type("\r")
		ada.Await("Name +สวัสดี Ada ")
	})
}

func TestShortcutsAndRebindingGoByPlace(t *testing.T) {
	onLAN(t, func(n *lan) {
		ada := n.open("ada")
		ada.Type("п")
		ada.Await("Couch")
		ada.Type(keyEscape + "σκ" + keyDown + keyDown + keyDown + "\rש")
		ada.Await(`drive / flip +A\b(?s:.*)left +W\b`)
	})
}

func TestAHeldKeyChoosesOnceAndTypingAheadWorks(t *testing.T) {
	for key, page := range map[string]string{"\r": "Couch", "b": "You against bots", "s": "Motion"} {
		for _, gap := range []time.Duration{33 * time.Millisecond, 90 * time.Millisecond} {
			onLAN(t, func(n *lan) {
				ada := n.open("ada")
				ada.Type(key)
				time.Sleep(500 * time.Millisecond)
				for range 20 {
					ada.Type(key)
					time.Sleep(gap)
				}
				time.Sleep(time.Second)
				ada.Await(page)
			})
		}
	}
	onLAN(t, func(n *lan) {
		ada := n.open("ada")
		ada.Type("\r")
		time.Sleep(400 * time.Millisecond)
		ada.Type("\r\r")
		ada.Await("Esc menu")
	})
}

func TestKeysPressedWhileJoiningDoNotActOnWhatFollows(t *testing.T) {
	onLAN(t, func(n *lan) {
		ada := n.open("ada")
		silent, err := n.memory.Host(netip.MustParseAddr("192.0.2.9")).Listen(":7337")
		if err != nil {
			t.Fatal(err)
		}
		defer silent.Close()
		ada.Type("bja192.0.2.9\r")
		ada.Await("Joining")
		ada.Until("the join to fail", func() bool {
			ada.Type("x")
			time.Sleep(150 * time.Millisecond)
			return !strings.Contains(ada.String(), "Joining")
		})
		ada.Type("x")
		time.Sleep(time.Second)
		ada.Type("1")
		ada.Await(`> 192\.0\.2\.91 `)
	})
}
