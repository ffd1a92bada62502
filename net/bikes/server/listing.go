package server

import (
	"cmp"
	"slices"

	"flipfire/net/bikes/wire"
)

// encodedListing returns the notice that lists the public rooms.
func (s *Server) encodedListing() []byte {
	if s.cachedListing == nil {
		s.cachedListing = wire.Encode(wire.Notice{Listing: s.listing()})
	}
	return s.cachedListing
}

func (s *Server) listing() *wire.Listing {
	rooms := []wire.RoomSummary{}
	for _, r := range s.rooms {
		if r.private {
			continue
		}
		summary := r.anonymousSummary()
		summary.Code = r.code
		summary.Arena = r.match.Rules.Arena.Name
		if owner := r.owner(); owner != nil {
			summary.Owner = owner.Name
		}
		rooms = append(rooms, summary)
	}
	// Fuller rooms come first, but full ones last.
	slices.SortStableFunc(rooms, func(a, b wire.RoomSummary) int {
		return cmp.Or(a.Players/a.Seats-b.Players/b.Seats, b.Players-a.Players)
	})
	return &wire.Listing{Main: s.main != nil, Players: s.connectedMembers(), Rooms: rooms[:min(len(rooms), maxListed)]}
}

// anonymousListing is the listing for an untrusted address: how full the main room is, and no names or codes.
func (s *Server) anonymousListing() *wire.Listing {
	if s.main == nil {
		return &wire.Listing{Rooms: []wire.RoomSummary{}}
	}
	summary := s.main.anonymousSummary()
	return &wire.Listing{Main: true, Players: summary.Players, Rooms: []wire.RoomSummary{summary}}
}

func (r *room) anonymousSummary() wire.RoomSummary {
	return wire.RoomSummary{Players: r.match.SeatsTaken(), Seats: r.match.Rules.Seats, Playing: r.match.Phase.Live()}
}
