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
	members        []*member // in order of arrival
	bans           []ban
	joinLimiter    *rate.Limiter

	match          *bikes.Match
	pauseRequested bool
	paused         bool // the match gets no ticks

	botStrength bot.Strength
	bots        [bikes.MaxSeats]*bot.Bot
	scene       bikes.Scene // what the bots see
	controls    bikes.Tick  // reused, so that a tick does not allocate

	ticksToSnapshot tick.Count // until the next snapshots; rooms differ, to spread the sending
	// eventsSent is how many events there were at each of the last snapshots, the oldest first.
	eventsSent [eventRepeats]int
}

// ban is the record of a player whom the owner has removed.
type ban struct {
	identity string
	ip       netip.Addr // not valid if it is the owner's too
	at       time.Time
}

// configure stops the match and changes its rules, or returns why not and changes nothing.
func (r *room) configure(setup wire.Setup) error {
	if err := setup.Check(); err != nil {
		return err
	}
	arena, err := r.arenaFor(setup)
	if err != nil {
		return err
	}
	settings := setup.Fit(arena)
	if taken := r.match.SeatsTaken(); settings.Seats < taken {
		return fmt.Errorf("%d seats are too few for the %d players here; remove someone first", settings.Seats, taken)
	}
	r.botStrength = settings.Strength
	r.step(bikes.Configure{Rules: bikes.Rules{
		Arena:  arena,
		Seats:  settings.Seats,
		Bots:   settings.Bots,
		Wins:   settings.Wins,
		DropIn: r.quick,
	}})
	return nil
}

func (r *room) arenaFor(setup wire.Setup) (*bikes.Arena, error) {
	if setup.Custom != nil {
		return (*bikes.Arena)(setup.Custom), nil
	}
	if current := r.match.Rules.Arena; setup.Arena == "" || setup.Arena == current.Name {
		return current, nil
	}
	arena, err := levels.ShippedArena(setup.Arena)
	if err != nil {
		name := text.Clean(setup.Arena, wire.MaxTitle)
		return nil, fmt.Errorf("the server has no arena called %q; choose one from its list", name)
	}
	return arena, nil
}

// find returns the earliest member that matches, or nil.
func (r *room) find(matches func(*member) bool) *member {
	if i := slices.IndexFunc(r.members, matches); i >= 0 {
		return r.members[i]
	}
	return nil
}

// owner returns the player who has been here longest. Quick play has none.
func (r *room) owner() *member {
	if r.quick {
		return nil
	}
	return r.find((*member).seated)
}

// allowJoin returns why a newcomer cannot enter, or else counts them against the room's rate limit.
func (r *room) allowJoin(hello *wire.Hello, ip netip.Addr) error {
	bansIdentity := func(b ban) bool { return hello.Identity != "" && b.identity == hello.Identity }
	bansAddress := func(b ban) bool { return b.ip == ip && time.Since(b.at) < addressBanTime }
	spectators := len(r.members) - r.match.SeatsTaken()
	switch {
	case slices.ContainsFunc(r.bans, bansIdentity):
		return errRemoved
	case slices.ContainsFunc(r.bans, bansAddress):
		return errAddressBanned
	case hello.Spectate && spectators >= maxSpectators:
		return errTooManySpectators
	case !hello.Spectate && r.match.FreeSeat() == bikes.Nobody:
		return errRoomFull
	case !r.joinLimiter.Allow():
		return errTooManyJoins
	}
	return nil
}

// addMember adds a member, whom the caller then attaches. release is called when they leave.
func (r *room) addMember(hello *wire.Hello, release func()) *member {
	r.server.lastMember++
	m := &member{
		Person:         bikes.Person{ID: r.server.lastMember, Name: r.uniqueName(hello.Name)},
		room:           r,
		identity:       hello.Identity,
		token:          wire.NewToken(),
		release:        release,
		requestLimiter: rate.NewLimiter(requestsPerSecond, requestBurst),
		chatLimiter:    rate.NewLimiter(rate.Every(chatInterval), chatBurst),
	}
	r.members = append(r.members, m)
	r.server.members[m.token] = m
	if !hello.Spectate {
		r.step(bikes.Join{Person: m.Person})
		m.setReady(hello.Ready)
	}
	r.server.config.Log.Info("player joined", "room", r.code, "name", m.Name)
	return m
}

func (r *room) uniqueName(wanted string) string {
	name := text.Name(wanted)
	hasName := func(m *member) bool { return m.Name == name }
	for n := 2; r.find(hasName) != nil || bikes.IsBotName(name); n++ {
		suffix := fmt.Sprint(" ", n)
		name = text.Clean(text.Name(wanted), text.MaxName-len(suffix)) + suffix
	}
	return name
}

func (r *room) clearReady() {
	for _, m := range r.members {
		m.ready = false
	}
}

// update follows any change of members or settings. It tells everyone, and starts,
// stops, pauses or resumes the match, or closes the room, as the change calls for.
func (r *room) update() {
	noPlayers := r.match.SeatsTaken() == 0
	spectatorsHaveResult := r.match.Phase == bikes.MatchOver && len(r.members) > 0
	switch {
	case noPlayers && r != r.server.main:
		r.close(errNoPlayersLeft)
		return
	case noPlayers && !spectatorsHaveResult:
		r.stopMatch()
	case !noPlayers && r.readyToStart():
		r.startMatch()
		return
	}
	r.announceRoom()
	r.announceMatch()
}

func (r *room) readyToStart() bool {
	if r.quick {
		return r.match.Phase == bikes.Waiting
	}
	allReady := r.find(func(m *member) bool { return m.seated() && !m.ready }) == nil
	return allReady && !r.match.Phase.Live() && r.match.CanStart()
}

// close disconnects everyone and deletes the room. The main room is opened again, empty.
func (r *room) close(reason error) {
	s := r.server
	for _, m := range r.members {
		m.free(reason)
	}
	r.members = nil
	s.cachedListing = nil
	s.rooms = slices.DeleteFunc(s.rooms, func(other *room) bool { return other == r })
	if r == s.main && s.ctx.Err() == nil {
		s.main, _ = s.openRoom(&room{}, *s.config.Main) // New has opened the same setup
	}
}

// closeOnPanic runs work, and closes r alone if it panics.
func (r *room) closeOnPanic(work func()) {
	defer func() {
		if panicValue := recover(); panicValue != nil {
			r.server.logPanic(fmt.Sprint(panicValue))
			r.close(errPanic)
		}
	}()
	work()
}
