package server

// Stats is a server's state at one moment, and its counts since it started.
type Stats struct {
	Rooms, Matches int // Matches are the rooms that are being ticked
	Players        int // connected, spectators included
	// A tick covers all rooms, and is late if it ends after the next one was due.
	Ticks, LateTicks uint64
	BadPackets       uint64 // malformed messages, and datagrams with no valid token
	Panics           uint64
	BytesSent        uint64 // of payload, TCP and UDP
}

// Stats returns the server's figures.
func (s *Server) Stats() Stats {
	s.mu.Lock()
	defer s.mu.Unlock()
	stats := s.stats
	stats.Rooms = len(s.rooms)
	stats.Players = s.connectedMembers()
	for _, r := range s.rooms {
		if r.running() {
			stats.Matches++
		}
	}
	return stats
}

// Guests counts the people who joined at a listener from Listen, those whose seat is held included.
type Guests struct {
	// MainPlayers have a seat in the main room. Elsewhere are in other rooms.
	MainPlayers, Elsewhere int
}

// Guests counts those whose play would end if the server closed.
func (s *Server) Guests() (guests Guests) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, m := range s.members {
		if m.inProcess {
			continue
		}
		if m.room != s.main {
			guests.Elsewhere++
		} else if m.seated() {
			guests.MainPlayers++
		}
	}
	return guests
}

func (s *Server) connectedMembers() (n int) {
	for _, m := range s.members {
		if m.conn != nil {
			n++
		}
	}
	return n
}
