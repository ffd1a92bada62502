package server

import (
	"fmt"
	"net/netip"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"flipfire/game/bikes"
	"flipfire/game/bikes/bot"
	"flipfire/game/text"
	"flipfire/game/tick"
	"flipfire/levels"
	"flipfire/net/bikes/wire"
)

// room is some people and their match. It is used under the server's lock.
type room struct {
	server         *Server
	code           string
	private, quick bool
	settings       wire.Settings
	arena          *bikes.Arena
	members        []*member // in order of arrival
	removed        []removal
	arrivals       *rate.Limiter
	pauseAsked     bool

	match  wire.Match
	round  bikes.Round
	scene  bikes.Scene
	riders [bikes.MaxSeats]*member // who rides each bike in this round
	bots   [bikes.MaxSeats]*bot.Bot
	wait   tick.Count // what is left of the pause after a round or match
	sendIn tick.Count // until the next snapshots; rooms differ, to spread the sending
	// eventsSent is how many events there were at each of the last snapshots, the oldest first.
	eventsSent [eagerRepeats]int
}

// removal is a player whom the owner has put out.
type removal struct {
	identity string
	ip       netip.Addr // not valid if it is the owner's too
	at       time.Time
}

// configure changes the room's settings, or returns why not and changes nothing.
func (r *room) configure(setup wire.Setup) error {
	if err := setup.Check(); err != nil {
		return err
	}
	arena := r.arena
	if setup.Custom != nil {
		arena = (*bikes.Arena)(setup.Custom)
	} else if setup.Arena != "" && setup.Arena != arena.Name {
		var err error
		if arena, err = levels.ShippedArena(setup.Arena); err != nil {
			return fmt.Errorf("the server has no arena called %q; choose one from its list", text.Clean(setup.Arena, wire.MaxTitle))
		}
	}
	settings := setup.Fit(arena)
	settings.Arena = arena.Name
	seats := settings.Seats
	if seats < r.seated() {
		return fmt.Errorf("%d seats are too few for the %d players here; remove someone first", seats, r.seated())
	}
	r.arena = arena
	r.settings = settings
	for _, m := range r.members {
		if int(m.Seat) >= seats {
			m.Seat = r.freeSeat()
		}
	}
	return nil
}

func (r *room) find(is func(*member) bool) *member {
	if i := slices.IndexFunc(r.members, is); i >= 0 {
		return r.members[i]
	}
	return nil
}

func (r *room) inSeat(seat bikes.Seat) *member {
	return r.find(func(m *member) bool { return m.Seat == seat })
}

// owner is the player who has been here longest. Quick play has none.
func (r *room) owner() *member {
	return r.find(func(m *member) bool { return !r.quick && m.Seat != bikes.Nobody })
}

func (r *room) seated() (n int) {
	for _, m := range r.members {
		if m.Seat != bikes.Nobody {
			n++
		}
	}
	return n
}

// freeSeat returns a seat that no person has, or Nobody. In quick play it is that of the healthiest bot.
func (r *room) freeSeat() bikes.Seat {
	best := bikes.Nobody
	for seat := range bikes.Seat(r.settings.Seats) {
		if r.inSeat(seat) == nil && (best == bikes.Nobody || r.quick && r.round.Riders[seat].Health > r.round.Riders[best].Health) {
			best = seat
		}
	}
	return best
}

// welcoming reports whether quick play can put a newcomer on a bike here within moments.
func (r *room) welcoming() bool {
	if !r.quick || r.arrivals.Tokens() < 1 {
		return false
	}
	seat := r.freeSeat()
	return seat != bikes.Nobody && (r.match.Phase != wire.Playing || r.round.Riders[seat].Health > 0)
}

// refusal returns why a newcomer cannot enter, or else counts their arrival.
func (r *room) refusal(hello *wire.Hello, ip netip.Addr) error {
	switch {
	case hello.Identity != "" && slices.ContainsFunc(r.removed, func(out removal) bool { return out.identity == hello.Identity }):
		return errRemoved
	case slices.ContainsFunc(r.removed, func(out removal) bool { return out.ip == ip && time.Since(out.at) < addressBar }):
		return errBarred
	case hello.Spectate && len(r.members)-r.seated() >= maxSpectators:
		return errCrowded
	case !hello.Spectate && r.freeSeat() == bikes.Nobody:
		return errRoomFull
	case !r.arrivals.Allow():
		return errBusy
	}
	return nil
}

// admit adds a member, whom the caller then attaches. release frees their place at the gate.
func (r *room) admit(hello *wire.Hello, release func()) *member {
	r.server.lastMember++
	m := &member{
		Member: wire.Member{ID: r.server.lastMember, Name: r.uniqueName(hello.Name), Seat: bikes.Nobody},
		room:   r, identity: hello.Identity, token: wire.NewToken(), release: release,
		requests: rate.NewLimiter(requestsPerSecond, requestBurst),
		chat:     rate.NewLimiter(rate.Every(chatInterval), chatBurst),
	}
	if !hello.Spectate {
		m.Seat, m.Ready = r.freeSeat(), hello.Ready && !r.match.Phase.Live()
	}
	r.members, r.server.members[m.token] = append(r.members, m), m
	if r.quick && m.Seat != bikes.Nobody {
		r.makeWay(m)
	}
	r.server.config.Log.Info("player joined", "room", r.code, "name", m.Name)
	return m
}

func (r *room) uniqueName(wanted string) string {
	name := text.Name(wanted)
	taken := func(m *member) bool { return m.Name == name }
	for n := 2; r.find(taken) != nil || slices.Contains(botNames[:], name); n++ {
		suffix := fmt.Sprint(" ", n)
		name = text.Clean(text.Name(wanted), text.MaxName-len(suffix)) + suffix
	}
	return name
}

// changed follows any change of members or settings: it tells everyone, and starts,
// pauses or resumes the match as that calls for.
func (r *room) changed() {
	if r.seated() == 0 && r != r.server.main {
		r.close(errDeserted)
		return
	}
	unready := r.find(func(m *member) bool { return m.Seat != bikes.Nobody && !m.Ready })
	switch {
	case r.seated() == 0:
		if r.match.Phase != wire.MatchOver || len(r.members) == 0 { // spectators keep the result
			r.stopMatch()
		}
	case r.quick && r.match.Phase == wire.Waiting, !r.quick && !r.match.Phase.Live() && unready == nil && r.enoughRiders():
		r.startMatch()
		return
	}
	r.announceRoom()
	r.announceMatch()
}

func (r *room) announceRoom() {
	state := wire.Room{Code: r.code, Private: r.private, Quick: r.quick, Settings: r.settings}
	if owner := r.owner(); owner != nil {
		state.Owner = owner.ID
	}
	for _, m := range r.members {
		state.Members = append(state.Members, m.Member)
	}
	r.broadcast(wire.Notice{Room: &state})
}

func (r *room) broadcast(notice wire.Notice) {
	message := wire.Encode(notice)
	for _, m := range r.members {
		if m.conn != nil {
			m.conn.send(message)
		}
	}
}

// close dismisses everyone. The main room is opened again, empty.
func (r *room) close(why error) {
	s := r.server
	for _, m := range r.members {
		m.forget(why)
	}
	r.members, s.listed = nil, nil
	s.rooms = slices.DeleteFunc(s.rooms, func(other *room) bool { return other == r })
	if r == s.main && s.ctx.Err() == nil {
		s.main, _ = s.openRoom(*s.config.Main) // it opened before
	}
}
