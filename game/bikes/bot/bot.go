// Package bot chooses a bike's input from what a player can see.
package bot

import (
	"math/rand/v2"

	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/tick"
)

const (
	// thinkTicks is how often a bot decides where to go. It steers and fires on every tick.
	thinkTicks = 2 * bikes.TurnTicks
	// moodTicks is how long a bot keeps one error of aim and one distance to fight at.
	moodTicks = tick.Second * 2 / 3
	// fightRange is how near a target in plain sight must be for a bot to aim at it.
	fightRange = 16 * fixed.One
	// A bot likes to fight from somewhere between these distances.
	nearest, furthest = 5 * fixed.One, 12 * fixed.One
	// retreatTicks is how long a bot that has been hit keeps away, and retreatTries how many hiding places it considers.
	retreatTicks, retreatTries = 2 * tick.Second, 8
)

// Bot plays one bike. The same seed and scenes give the same inputs.
type Bot struct {
	skill
	random rand.PCG
	pathfinder

	scene *bikes.Scene
	seat  bikes.Seat
	self  bikes.Bike

	thinkIn, moodIn, fireIn tick.Count
	misjudge                fixed.Vec
	standOff                fixed.Num
	side                    int // that it weaves to: 1 or -1

	health  int8
	retreat tick.Count // how much longer
	hideout bikes.Cell

	target  bikes.Seat // Nobody if none is in sight
	heading bikes.Heading
	drive   bikes.Drive
}

// New returns a bot.
func New(strength Strength, seed uint64) *Bot {
	b := &Bot{skill: skills[strength-Easy], target: bikes.Nobody}
	b.random.Seed(seed, 0)
	b.thinkIn, b.fireIn = tick.Count(b.roll(int32(thinkTicks))), tick.Count(b.roll(int32(b.hesitation)))
	return b
}

// Input returns the next tick's controls for the bike in seat. It does not allocate.
func (b *Bot) Input(scene *bikes.Scene, seat bikes.Seat) bikes.Input {
	if seat == bikes.Nobody || scene.Bikes[seat].Health == 0 || scene.Now < bikes.Countdown {
		b.health, b.retreat = 0, 0
		return bikes.Input{}
	}
	b.scene, b.seat, b.self = scene, seat, scene.Bikes[seat].Bike
	if b.moodIn--; b.moodIn < 0 {
		b.moodIn = moodTicks
		b.misjudge = fixed.Vec{X: b.between(-b.wobble, b.wobble), Y: b.between(-b.wobble, b.wobble)}
		b.standOff, b.side = b.between(nearest, furthest), int(2*b.roll(2)-1)
	}
	if b.thinkIn--; b.thinkIn < 0 {
		b.thinkIn = thinkTicks - 1
		b.think()
		b.dodge()
	}
	return bikes.Input{Turn: steer(b.self.Heading, b.heading), Drive: b.drive, Fire: b.trigger()}
}

func (b *Bot) think() {
	enemy := b.nearestEnemy()
	if enemy == bikes.Nobody {
		b.target, b.drive = bikes.Nobody, 0
		return
	}
	there := b.scene.Bikes[enemy].Pos
	distance := there.Sub(b.self.Pos).Len()
	if b.target = enemy; distance > fightRange || !b.sees(there) {
		b.target = bikes.Nobody
	}
	b.retreat -= thinkTicks
	if health := b.scene.Bikes[b.seat].Health; health != b.health {
		if health < b.health {
			b.hideFrom(there)
		}
		b.health = health
	}
	switch {
	case b.zoneThreatens():
		b.travel(b.refuge(b.scene.Arena))
	case b.retreat > 0 && b.hideout.Centre().Sub(b.self.Pos).Len() > fixed.One:
		b.travel(b.hideout)
	case b.target == bikes.Nobody:
		b.travel(bikes.CellAt(there))
	default:
		b.heading = bikes.Towards(b.aimPoint().Sub(b.self.Pos))
		b.drive = bikes.Forward
		if distance < b.standOff {
			b.drive = bikes.Backward
		}
		if b.self.Reload+b.fireIn > tick.Count(b.weave)+thinkTicks { // there is time to turn back
			b.heading = b.heading.Turned(b.side * b.weave)
		}
	}
}

// hideFrom starts a retreat, if the bot thinks of a place out of the enemy's sight that it is nearer to.
func (b *Bot) hideFrom(enemy fixed.Vec) {
	arena := b.scene.Arena
	for range retreatTries {
		cell := bikes.Cell{Column: int(b.roll(int32(arena.Width))), Row: int(b.roll(int32(arena.Height)))}
		place := cell.Centre()
		if b.reachable(arena, cell) && place.Sub(b.self.Pos).Len() < place.Sub(enemy).Len() && !clearLine(arena, enemy, place, 1) {
			b.hideout, b.retreat = cell, retreatTicks
			return
		}
	}
}

// nearestEnemy counts an enemy behind a wall as twice as far.
func (b *Bot) nearestEnemy() bikes.Seat {
	best, least := bikes.Nobody, fixed.Num(0)
	for seat, other := range b.scene.Bikes {
		if bikes.Seat(seat) == b.seat || other.Health == 0 {
			continue
		}
		distance := other.Pos.Sub(b.self.Pos).Len()
		if !b.sees(other.Pos) {
			distance *= 2
		}
		if best == bikes.Nobody || distance < least {
			best, least = bikes.Seat(seat), distance
		}
	}
	return best
}

func (b *Bot) sees(there fixed.Vec) bool { return clearLine(b.scene.Arena, b.self.Pos, there, 1) }

// zoneThreatens reports whether the zone is about to pass the bot, and there is somewhere better to be.
func (b *Bot) zoneThreatens() bool {
	arena := b.scene.Arena
	return !bikes.InZone(arena.Zone(b.scene.Now+3*tick.Second), b.self.Pos) &&
		b.refuge(arena).Centre().Sub(b.self.Pos).Len() > 2*fixed.One
}

// travel heads for goal, stopping to make a sharp turn.
func (b *Bot) travel(goal bikes.Cell) {
	b.heading = bikes.Towards(b.waypoint(b.scene.Arena, b.self.Pos, goal).Sub(b.self.Pos))
	b.drive = bikes.Forward
	if turn := b.self.Heading.To(b.heading); max(turn, -turn) > bikes.FullTurn/6 {
		b.drive = 0
	}
}

// aimPoint returns where the bot believes that a shot fired now would meet its target.
func (b *Bot) aimPoint() fixed.Vec {
	target := b.scene.Bikes[b.target]
	point := target.Pos
	for range 2 {
		flight := point.Sub(b.self.Pos).Len().Div(bikes.ShotSpeed)
		point = target.Pos.Add(target.Velocity.Scale(flight.Mul(b.lead)))
	}
	// The error is one of angle, so it shrinks as the target nears.
	return point.Add(b.misjudge.Scale(point.Sub(b.self.Pos).Len().Div(furthest)))
}

func (b *Bot) trigger() bool {
	if b.self.Reload > 0 || b.target == bikes.Nobody {
		return false
	}
	if b.fireIn = max(0, b.fireIn-1); b.fireIn > 0 {
		return false
	}
	toAim := b.aimPoint().Sub(b.self.Pos)
	shot := b.self.Heading.Vec().Scale(toAim.Len())
	if shot.Sub(toAim).Len() > bikes.HitRadius && b.self.Heading != bikes.Towards(toAim) {
		return false
	}
	b.fireIn = tick.Count(b.roll(int32(b.hesitation)))
	return true
}

func steer(from, to bikes.Heading) bikes.Turn { return bikes.Turn(max(-1, min(1, from.To(to)))) }

// roll returns a number from 0 to n-1.
func (b *Bot) roll(n int32) int32 { return int32(b.random.Uint64() % uint64(n)) }

func (b *Bot) between(low, high fixed.Num) fixed.Num { return low + fixed.Num(b.roll(int32(high-low))) }
