package server

import (
	"errors"
	"time"

	"flipfire/game/text"
	"flipfire/net/bikes/wire"
)

// handleRequest acts on a member's request. It returns the reason for a refusal, as a sentence for the player.
func (m *member) handleRequest(request wire.Request) error {
	switch {
	case request.Leave:
		m.leave(errLeft)
	case request.Pause != nil: // not rate limited: it affects nobody else, and a player must be able to resume
		m.room.requestPause(*request.Pause)
	case !m.requestLimiter.Allow():
		return errors.New("that was too many changes at once; try again")
	case request.Chat != "":
		return m.chat(request.Chat)
	case request.Ready != nil:
		m.setReady(*request.Ready)
		m.room.update()
	case request.Setup != nil || request.Remove != 0 || request.Restart:
		return m.handleOwnerRequest(request)
	}
	return nil // a request from a later version is ignored
}

func (m *member) handleOwnerRequest(request wire.Request) error {
	r := m.room
	switch {
	case m != r.owner():
		return errors.New("only the room's owner can do that")
	case request.Setup != nil:
		return r.changeSetup(*request.Setup)
	case request.Remove != 0:
		r.removeAndBan(request.Remove)
	case !r.match.CanStart():
		return errors.New("a match needs two bikes; add a bot or wait for a player")
	default:
		r.startMatch()
	}
	return nil
}

// requestPause counts only while one person is in the room.
func (r *room) requestPause(paused bool) {
	if len(r.members) == 1 {
		r.pauseRequested = paused
		r.announceMatch()
	}
}

func (m *member) chat(line string) error {
	if !m.chatLimiter.Allow() {
		return errors.New("you are chatting too fast; wait a moment")
	}
	line = text.Clean(line, wire.MaxChat)
	if line != "" {
		m.room.broadcast(wire.Notice{Chat: &wire.ChatLine{From: m.Name, Text: line}})
	}
	return nil
}

// changeSetup returns everyone to the waiting room as not ready, since they agreed to other settings.
func (r *room) changeSetup(setup wire.Setup) error {
	if r.match.Phase.Live() {
		return errors.New("the settings cannot change during a match; wait for its end")
	}
	before := r.match.Rules.Arena
	if err := r.configure(setup); err != nil {
		return err
	}
	r.clearReady()
	if r.match.Rules.Arena != before {
		r.broadcast(r.arenaNotice())
	}
	r.update()
	return nil
}

// removeAndBan does nothing to the owner.
func (r *room) removeAndBan(id wire.MemberID) {
	owner := r.owner()
	m := r.find(func(m *member) bool { return wire.MemberID(m.ID) == id })
	if m == nil || m == owner {
		return
	}
	record := ban{identity: m.identity, at: time.Now()}
	if m.ip != owner.ip {
		record.ip = m.ip
	}
	if len(r.bans) == maxBans {
		r.bans = r.bans[1:]
	}
	r.bans = append(r.bans, record)
	m.leave(errRemoved)
}
