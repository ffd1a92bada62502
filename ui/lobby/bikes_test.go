package lobby

import (
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"flipfire/game/bikes"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/server"
	"flipfire/net/bikes/wire"
	"flipfire/net/link"
)

var (
	quickLink  = link.Conditions{RTT: 2 * time.Millisecond}
	laggedLink = link.Conditions{RTT: 300 * time.Millisecond}
)

func trustNobody(l *Local) { l.Trusted = func(netip.Addr) bool { return false } }

// hostBikes opens the first machine, and hosts on it.
func (n *flakyLAN) hostBikes(configure ...func(*Local)) *player {
	host := n.open("ada", quickLink, configure...)
	host.Type("bh")
	host.Await("A friend joins")
	return host
}

func (n *flakyLAN) joinBikes(name string, conditions link.Conditions) *player {
	guest := n.open(name, conditions)
	guest.Type("bja192.0.2.1\r")
	return guest
}

// ownRoomOnServer starts a dedicated server at the first address, and returns a player in a room of their own on it.
func (n *flakyLAN) ownRoomOnServer(conditions link.Conditions) *player {
	dedicated, err := server.New(server.Config{Seed: 1})
	if err != nil {
		n.t.Fatal(err)
	}
	n.t.Cleanup(dedicated.Close)
	if _, err := dedicated.Listen(n.memory.Host(n.nextAddress()), ":7337"); err != nil {
		n.t.Fatal(err)
	}
	owner := n.joinBikes("ada", conditions)
	owner.Await("Private room")
	owner.Type("p")
	owner.Await("Bikes room")
	return owner
}

// startDuel starts a match of one round between ada and bob, with no bots.
func (n *flakyLAN) startDuel() (host, guest *player) {
	host = n.hostBikes()
	host.Type(keyDown + keyLeft + keyLeft + keyDown + keyRight)
	guest = n.joinBikes("bob", quickLink)
	guest.Await("Seats +2")
	guest.Type("\r")
	host.Type("\r")
	guest.Await("Round 1")
	return host, guest
}

// finishDuel has the host drive into the zone, and waits until both may act on the result.
func finishDuel(host, guest *player) {
	time.Sleep(2 * time.Second)
	host.Type("s")
	host.Await("the match")
	guest.Await("the match")
	time.Sleep(time.Second)
}

// stillShows fails unless p shows text after a while.
func (n *flakyLAN) stillShows(p *player, text string) {
	n.t.Helper()
	time.Sleep(3 * time.Second)
	if !p.shows(text) {
		n.t.Fatalf("%s does not show %q:\n%s", p.name, text, p)
	}
}

func TestTheBikesHostIsAskedAboutAStranger(t *testing.T) {
	onFlakyLAN(t, 1, func(n *flakyLAN) {
		host := n.hostBikes(trustNobody)
		guest := n.joinBikes("bob", laggedLink)
		guest.Await("Asking the host")
		host.Await(`bob at 192\.0\.2\.2, outside your network, asks to join`)
		guest.Type(keyEscape)
		guest.Await("You cancelled")
		host.Until("the request to go", func() bool { return !host.shows("asks to join") })

		guest.Type("\r")
		host.Await("asks to join")
		time.Sleep(20 * time.Second)
		if strings.Contains(guest.Received(), "ada") {
			n.t.Error("the stranger saw the host's name")
		}
		host.Type(keyEscape + keyDown + keyDown + "\r")
		guest.Await("Bikes room")

		n.move(guest)
		guest.Await("Reconnecting")
		guest.Until("bob to be back", func() bool { return !guest.shows("Reconnecting") })
		n.stillShows(guest, "Bikes room")

		other := n.joinBikes("eve", quickLink)
		host.Await("eve at")
		host.Type(keyEscape + keyDown + keyDown + keyDown + "\r")
		other.Await("The host did not let you in")
	})
}

func TestAPausedSoloMatchSurvivesAStall(t *testing.T) {
	onFlakyLAN(t, 1, func(n *flakyLAN) {
		solo := n.ownRoomOnServer(laggedLink)
		solo.Type("\r")
		solo.Await("Round 1")
		time.Sleep(5 * time.Second)
		solo.Type(keyEscape)
		time.Sleep(2 * time.Second)
		hud, _, _ := strings.Cut(solo.String(), "ms")
		solo.machine.Stall(8 * time.Second)
		time.Sleep(2 * time.Minute)
		if !strings.HasPrefix(solo.String(), hud) {
			n.t.Errorf("the match went on from %q:\n%s", hud, solo)
		}
		solo.Type(keyEscape)
		solo.Await("wins the round")
	})
}

func TestSettingsAndReadinessAddUpUnderLag(t *testing.T) {
	onFlakyLAN(t, 1, func(n *flakyLAN) {
		owner := n.ownRoomOnServer(laggedLink)
		for _, step := range []struct{ keys, want string }{
			{keyRight + keyRight + keyRight, "< The Ring >"},
			{keyDown + keyRight + keyRight + keyRight, "< 6 >"},
			{keyDown + keyLeft + keyLeft + keyDown + keyLeft + keyLeft + keyLeft, "Bots, up to  < 0 >"},
			{keyDown + keyRight + keyRight, "< easy >"},
			{"\r\r", "not ready"},
			{"\r\r\r", "READY"},
			{keyRight + "\r", "READY"},
		} {
			owner.Type(step.keys)
			n.stillShows(owner, step.want)
		}
		owner.Type("\r") // and held
		time.Sleep(500 * time.Millisecond)
		for range 9 {
			owner.Type("\r")
			time.Sleep(time.Second / 30)
		}
		n.stillShows(owner, "not ready")
		owner.Type(keyUp + keyUp + keyUp)
		for range 90 { // a held key
			owner.Type(keyRight)
			time.Sleep(time.Second / 30)
		}
		n.stillShows(owner, "< 96 >")
	})
}

func TestEachDismissesTheirOwnBikesResult(t *testing.T) {
	onFlakyLAN(t, 1, func(n *flakyLAN) {
		host, guest := n.startDuel()
		finishDuel(host, guest)
		host.Type("\t" + keyUp + keyRight)
		host.Await("< 2 >")
		n.stillShows(guest, "the match")
		guest.Type("\r")
		guest.Await("Wins needed +2")
		n.stillShows(guest, "not ready")
		if guest.shows("READY") {
			n.t.Error("the key that dismissed the result also readied")
		}
	})
}

func TestABikesResultStaysAfterTheServerStops(t *testing.T) {
	onFlakyLAN(t, 1, func(n *flakyLAN) {
		host, guest := n.startDuel()
		finishDuel(host, guest)
		host.Type(leaveByMenu)
		guest.Await("server has stopped")
		n.stillShows(guest, "the match")
		guest.Type("\r")
		guest.Await("Address")
	})
}

func TestSteeringKeysDoNotReachTheNextScreen(t *testing.T) {
	onFlakyLAN(t, 1, func(n *flakyLAN) {
		host, guest := n.startDuel()
		guest.Type(leaveByMenu)
		host.Until("the match to end", func() bool {
			host.Type(keyRight + "\r")
			return host.shows("Result")
		})
		n.typeRandomKeys(2*time.Second, []string{keyRight, "\r"}, func() {}, host)
		n.stillShows(host, "You win the match")
		if host.shows("ready") {
			n.t.Errorf("a shot asked for a rematch:\n%s", host)
		}
	})
	onFlakyLAN(t, 1, func(n *flakyLAN) {
		host, guest := n.startDuel()
		time.Sleep(time.Second)
		host.Type(leaveByMenu)
		for range 10 {
			guest.Type("w")
			time.Sleep(200 * time.Millisecond)
		}
		guest.Await(`> 192\.0\.2\.1 `)
		n.stillShows(guest, "The server has stopped")
	})
}

func TestAnOutageIsNotBlamedOnUDP(t *testing.T) {
	onFlakyLAN(t, 1, func(n *flakyLAN) {
		_, guest := n.startDuel()
		guest.machine.StartOutage(4 * time.Second)
		n.stillShows(guest, "Waiting for the server")
	})
}

func TestChatStaysOpenWhenAMatchStarts(t *testing.T) {
	onFlakyLAN(t, 1, func(n *flakyLAN) {
		host := n.hostBikes()
		guest := n.joinBikes("bob", quickLink)
		guest.Await("Bikes room")
		guest.Type("\rtwait \x1b[200~a\x1b[201~")
		host.Await("bob +READY")
		host.Type("\r")
		guest.Await("Round 1")
		guest.Type(" second")
		guest.Await("Say: wait a second")
		guest.Type("\r")
		guest.Await("Esc menu")
	})
}

func TestDeleteRemovesOnlyThePlayerPointedAt(t *testing.T) {
	onFlakyLAN(t, 1, func(n *flakyLAN) {
		host := n.hostBikes()
		first := n.joinBikes("bob", quickLink)
		host.Await("bob")
		n.joinBikes("cy", quickLink)
		host.Await("cy ")
		host.Type(keyUp + keyUp)
		host.Await("remove this player")
		first.Type(leaveByMenu)
		host.Until("bob to go", func() bool { return !host.shows("bob") })
		host.Type(keyDelete)
		n.stillShows(host, "cy ")
	})
}

func TestARestartChosenTooLateLeavesTheResult(t *testing.T) {
	onFlakyLAN(t, 1, func(n *flakyLAN) {
		host, guest := n.startDuel()
		time.Sleep(2 * time.Second)
		host.Type("s")
		time.Sleep(2 * time.Second)
		host.Type(keyEscape + keyDown + keyDown)
		guest.Await("the match")
		host.Type("\r")
		n.stillShows(guest, "the match")
	})
}

func TestALeavingBikesHostIsAskedAboutOtherRooms(t *testing.T) {
	for _, stops := range []bool{false, true} {
		onFlakyLAN(t, 1, func(n *flakyLAN) {
			host := n.hostBikes()
			guest, err := client.Dial(n.t.Context(), client.Config{
				Network: n.memory.Host(n.nextAddress()), Addr: "192.0.2.1", Join: wire.Join{Quick: true},
			})
			if err != nil {
				n.t.Fatal(err)
			}
			defer guest.Leave()
			isServed := func() bool {
				time.Sleep(3 * time.Second)
				guest.Tick(bikes.Input{})
				return guest.View().Err == nil
			}
			host.Type(leaveByMenu + "\r" + keyEscape)
			n.stillShows(host, "Guests are still playing")
			if !isServed() {
				n.t.Fatal(guest.View().Err)
			}
			if stops {
				host.Type(keyDown + "\r")
			} else {
				guest.Leave()
			}
			host.Await("Host a server")
			if stops && isServed() {
				n.t.Error("the server did not stop")
			}
		})
	}
}

func TestOnlyASecondCtrlCEndsTheGuestsGame(t *testing.T) {
	onFlakyLAN(t, 1, func(n *flakyLAN) {
		host := n.hostBikes()
		guest := n.joinBikes("bob", quickLink)
		n.joinBikes("cy", quickLink)
		guest.Await("cy ")
		host.Type(keyCtrlC)
		n.stillShows(host, "Guests are still playing")
		n.stillShows(guest, "Bikes room")
		host.Type(keyCtrlC)
		guest.Await("The server has stopped")
	})
}

func TestRoomsKeepTheirRows(t *testing.T) {
	var rows []roomRow
	for _, step := range []struct{ listed, want string }{
		{"A B", "A B"}, {"C B A", "A B C"}, {"C B", "- B C"}, {"D C B", "- B C D"},
		{"B", "- B - -"}, {"B", "- B - -"}, {"E B", "E B - -"}, {"B E", "E B"},
	} {
		var listed []wire.RoomSummary
		for code := range strings.FieldsSeq(step.listed) {
			listed = append(listed, wire.RoomSummary{Code: code})
		}
		rows = updateRows(rows, listed)
		if !slices.EqualFunc(rows, strings.Fields(step.want), func(row roomRow, want string) bool {
			if want == "-" {
				return row.state() == "gone"
			}
			return row.Code == want && row.missedListings == 0
		}) {
			t.Fatalf("after %q the rows are %+v, want %q", step.listed, rows, step.want)
		}
	}
}
