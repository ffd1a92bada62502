package lobby

import (
	"context"
	"fmt"
	"net/netip"
	"sync/atomic"

	"flipfire/levels"
	"flipfire/net/link"
)

// An invitation is the lines in a waiting room that tell a friend how to join.

// hostInvitation returns the invitation to a game that listens on bound. It follows the machine's
// addresses in the background until ctx ends, so the function does no I/O and a tick may call it.
func (l *Lobby) hostInvitation(ctx context.Context, game levels.Game, bound netip.AddrPort) func() []string {
	var latest atomic.Pointer[[]string]
	update := func() { latest.Store(new(addressInvitation(game, link.Reachable(bound)))) }
	update() // for the first frame
	pollAndRedraw(ctx, l.Terminal, update)
	return func() []string { return *latest.Load() }
}

func addressInvitation(game levels.Game, addresses []netip.AddrPort) []string {
	const intro = "A friend joins with:"
	command := fmt.Sprintf("flipfire %s join %s", game, link.FormatForInvitation(addresses[0]))
	lines := []string{intro + " " + command}
	if addresses[0].Addr().Is6() { // one line would be too wide for 80 columns
		lines = []string{intro, command}
	}
	if len(addresses) > 1 {
		lines = append(lines, "This machine is also "+link.FormatForInvitation(addresses[1]))
	}
	return lines
}

func serverRoomInvitation(addr, code string) []string {
	return []string{fmt.Sprintf("A friend joins with: flipfire bikes join %s --room %s", addr, code)}
}

func hubInvitation(code string) []string {
	return []string{
		"A friend enters the code " + code + " in the lobby,",
		"or ends their ssh -t command with: join " + code,
	}
}
