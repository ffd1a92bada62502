package lobby

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"flipfire/net/bikes/wire"
)

var (
	// drivingKeys opens and closes the menu too, but lacks Enter, which would choose from it.
	drivingKeys = []string{"w", "w", "a", "s", "d", " ", " ", ",", ".", keyUp, keyLeft, keyRight, keyEscape}

	hudScores   = regexp.MustCompile(`^ *1 +ada \S+ (\d)/2 +2 +bob \S+ (\d)/2`)
	resultLines = regexp.MustCompile(`(ada|bob) +(\d)( \*+)? +\|`)
)

// bikesDuel is a match to two wins between a host and a guest, as their screens show it.
type bikesDuel struct {
	*flakyLAN
	host, guest *player
	scores      map[*player][2]int
	// mayHaveLostSeat is set once the guest has been cut off for longer than a seat is held.
	mayHaveLostSeat bool
}

func TestBikesOutlastsInterruptions(t *testing.T) {
	forEachSeed(t, func(n *flakyLAN) {
		d := &bikesDuel{flakyLAN: n, scores: map[*player][2]int{}}
		d.host = n.open("ada", n.randomLink())
		d.guest = n.open("bob", n.randomLink())
		d.start()
		for !d.mayHaveLostSeat && !d.host.shows("Result") {
			d.interruptOneOrBoth()
		}
		if d.mayHaveLostSeat {
			d.checkLostSeat()
			return
		}
		d.interruptOneOrBoth()
		d.checkResults()
	})
}

func (d *bikesDuel) start() {
	d.host.Type("bh")
	d.host.Await("A friend joins")
	d.host.Type(keyLeft + keyDown + keyLeft + keyDown + keyRight) // the small arena, two wins and two seats
	d.guest.Type("bja192.0.2.1\r")
	d.guest.Await(`Wins needed +2(?s:.*)Seats +2`)
	d.guest.Type("\r")
	d.host.Type("\r")
	d.host.Await(hudScores.String())
	d.guest.Await(hudScores.String())
}

// interruptOneOrBoth plays through one interruption or two that overlap, and until both players should be back.
func (d *bikesDuel) interruptOneOrBoth() {
	d.play(d.between(0, 5*time.Second))
	start := time.Now()
	players := []*player{d.host, d.guest}
	d.random.Shuffle(len(players), func(i, j int) { players[i], players[j] = players[j], players[i] })
	end := start
	for _, p := range players[:1+d.random.IntN(2)] {
		if until := time.Now().Add(d.interrupt(p, p == d.guest)); until.After(end) {
			end = until
		}
		d.mayHaveLostSeat = end.Sub(start) > wire.SeatHoldTime
		d.play(d.between(0, 3*time.Second))
	}
	d.play(time.Until(end) + 2*wire.ReadTimeout)
	if !d.mayHaveLostSeat {
		d.guest.Until("the guest to be back", func() bool { return !d.guest.shows("Reconnecting") })
	}
}

func (d *bikesDuel) play(length time.Duration) {
	if d.mayHaveLostSeat { // the guest's keys would then wander through the lobby
		d.typeRandomKeys(length, drivingKeys, func() {}, d.host)
		return
	}
	d.typeRandomKeys(length, drivingKeys, func() {
		d.checkSameMatch(d.host)
		d.checkSameMatch(d.guest)
	}, d.host, d.guest)
}

// checkSameMatch checks that p still shows both players, and that no score has gone back.
func (d *bikesDuel) checkSameMatch(p *player) {
	found := hudScores.FindStringSubmatch(p.String())
	if found == nil {
		d.t.Fatalf("%s is out of the match:\n%s", p.name, p)
	}
	scores := d.scores[p]
	for seat, before := range scores {
		scores[seat], _ = strconv.Atoi(found[1+seat])
		if scores[seat] < before {
			d.t.Fatalf("%s's scores went back from %v:\n%s", p.name, d.scores[p], p)
		}
	}
	d.scores[p] = scores
}

// checkLostSeat checks that the host is still in the match, and that the guest is too or has been told why not.
func (d *bikesDuel) checkLostSeat() {
	d.closeMenu(d.host)
	d.host.Await(`1 +ada`)
	d.guest.Until("the guest to be back or give up", func() bool { return !d.guest.shows("Reconnecting") })
	if !hudScores.MatchString(d.guest.String()) {
		d.guest.Await(`no longer held|was lost`)
	}
}

func (d *bikesDuel) checkResults() {
	var results []string
	for _, p := range []*player{d.host, d.guest} {
		d.closeMenu(p)
		winner := p.Await(`(\w+) wins? the match`)
		result := strings.Replace(winner, "You", p.name, 1)
		for _, line := range resultLines.FindAllStringSubmatch(p.String(), -1) {
			result += " " + line[1] + " " + line[2]
		}
		results = append(results, result)
	}
	if results[0] != results[1] || len(strings.Fields(results[0])) != 5 {
		d.t.Errorf("the results are %q:\n%s\n%s", results, d.host, d.guest)
	}
}

func (d *bikesDuel) closeMenu(p *player) {
	time.Sleep(time.Second)
	if p.shows("Resume") {
		p.Type(keyEscape)
	}
}
