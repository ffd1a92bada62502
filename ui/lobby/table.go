package lobby

import (
	"crypto/rand"
	"net/netip"
	"slices"
	"strings"
	"time"

	"flipfire/game/gravity/model"
	"flipfire/net/bikes/wire"
	"flipfire/net/gravity/peer"
)

const (
	// tableCodeLength differs from that of a Bikes room's code, so that a code tells its game.
	tableCodeLength = wire.CodeLength + 1
	// offerLapse is how long a table counts as waiting, or as promised, without further word.
	offerLapse = time.Second / 2
)

// table is a game of Gravity that an SSH player hosts. It is that player's peer.Peer.
type table struct {
	*peer.Host
	house      *House
	code, host string
	addr       netip.AddrPort
	private    bool

	// Guarded by the house's lock.
	waited   time.Time // when it last ticked with no partner
	promised time.Time // when a guest was last sent to it
}

func (t *table) Tick(inputs model.Inputs) {
	t.Host.Tick(inputs)
	if view := t.View(); view.Phase == model.Waiting && !view.Players[view.Me.Other()].Present {
		t.house.mu.Lock()
		defer t.house.mu.Unlock()
		t.waited = time.Now()
	}
}

func (t *table) Close() error {
	t.house.mu.Lock()
	t.house.tables = slices.DeleteFunc(t.house.tables, func(other *table) bool { return other == t })
	t.house.mu.Unlock()
	return t.Host.Close()
}

func (t *table) open() bool {
	return !t.private && time.Since(t.waited) < offerLapse && time.Since(t.promised) > offerLapse
}

// seating is the kind of table that a player asks for.
type seating uint8

const (
	publicTable seating = iota
	privateTable
	anyTable // an open one if there is any, and else a new public one
)

// seat returns a table for a player, and whether they host it.
func (h *House) seat(options peer.Options, wish seating) (t *table, hosts bool, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if i := slices.IndexFunc(h.tables, (*table).open); wish == anyTable && i >= 0 {
		h.tables[i].promised = time.Now()
		return h.tables[i], false, nil
	}
	t = &table{house: h, host: options.Name, private: wish == privateTable, waited: time.Now()}
	for t.code == "" || h.find(t.code) != nil {
		t.code = rand.Text()[:tableCodeLength]
	}
	if t.Host, t.addr, err = peer.Listen(h.memory.Host(insideAddr), ":0", options); err != nil {
		return nil, false, err
	}
	h.tables = append(h.tables, t)
	return t, true, nil
}

// find returns the table with a code, or nil. The caller holds the lock.
func (h *House) find(code string) *table {
	if i := slices.IndexFunc(h.tables, func(t *table) bool { return t.code == code }); i >= 0 {
		return h.tables[i]
	}
	return nil
}

// misread mends a typed code, since codes have neither of these digits.
var misread = strings.NewReplacer("0", "O", "1", "I")

func (h *House) tableCalled(typed string) *table {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.find(misread.Replace(strings.ToUpper(typed)))
}

func (h *House) openTables() []*table {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(h.tables), func(t *table) bool { return !t.open() })
}
