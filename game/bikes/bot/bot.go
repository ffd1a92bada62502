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
	// rerollTicks is how long a bot keeps one error of aim and one distance to fight at.
	rerollTicks = tick.Second * 2 / 3
	// fightRange is how near a target in line of sight must be for a bot to aim at it.
	fightRange = 16 * fixed.One
	// A bot fights from a random distance between these.
	minStandOff = 5 * fixed.One
	maxStandOff = 12 * fixed.One
	// retreatTicks is how long a bot that has been hit stays in cover.
	retreatTicks = 2 * tick.Second
	// coverTries is how many random cells it considers for that.
	coverTries = 8
)

// Bot plays one bike. The same seed and scenes give the same inputs.
type Bot struct {
	skill
	random rand.PCG
	pathfinder

	scene *bikes.Scene
	seat  bikes.Seat
	self  bikes.Bike

	thinkIn, rerollIn, fireIn tick.Count
	aimOffset                 fixed.Vec
	standOff                  fixed.Num
	weaveSide                 int // 1 or -1

	health  int8
	retreat tick.Count // how much longer
	cover   bikes.Cell

	target  bikes.Seat // Nobody if none is in sight
	heading bikes.Heading
	drive   bikes.Drive
}

// New returns a bot.
func New(strength Strength, seed uint64) *Bot {
	b := &Bot{skill: skills[strength-Easy], target: bikes.Nobody}
	b.random.Seed(seed, 0)
	b.thinkIn = b.randomTicks(thinkTicks)
	b.fireIn = b.randomTicks(b.maxFireDelay)
	return b
}

// Input returns the next tick's controls for the bike in seat. It does not allocate.
func (b *Bot) Input(scene *bikes.Scene, seat bikes.Seat) bikes.Input {
	if seat == bikes.Nobody || scene.Bikes[seat].Health == 0 || scene.Now < bikes.Countdown {
		b.health = 0
		b.retreat = 0
		return bikes.Input{}
	}
	b.scene = scene
	b.seat = seat
	b.self = scene.Bikes[seat].Bike
	b.rerollIn--
	if b.rerollIn < 0 {
		b.rerollIn = rerollTicks
		b.aimOffset = fixed.Vec{X: b.randomNum(-b.aimError, b.aimError), Y: b.randomNum(-b.aimError, b.aimError)}
		b.standOff = b.randomNum(minStandOff, maxStandOff)
		b.weaveSide = int(2*b.randomInt(2) - 1)
	}
	b.thinkIn--
	if b.thinkIn < 0 {
		b.thinkIn = thinkTicks - 1
		b.think()
		b.dodge()
	}
	return bikes.Input{Turn: steer(b.self.Heading, b.heading), Drive: b.drive, Fire: b.shouldFire()}
}

// think chooses the target, the heading and the drive.
func (b *Bot) think() {
	enemy := b.nearestEnemy()
	if enemy == bikes.Nobody {
		b.target = bikes.Nobody
		b.drive = 0
		return
	}
	enemyPos := b.scene.Bikes[enemy].Pos
	distance := enemyPos.Sub(b.self.Pos).Len()
	b.target = enemy
	if distance > fightRange || !b.sees(enemyPos) {
		b.target = bikes.Nobody
	}
	b.retreat -= thinkTicks
	if health := b.scene.Bikes[b.seat].Health; health != b.health {
		if health < b.health {
			b.findCover(enemyPos)
		}
		b.health = health
	}
	switch {
	case b.mustFleeZone():
		b.travel(b.safestCell(b.scene.Arena))
	case b.retreat > 0 && b.cover.Centre().Sub(b.self.Pos).Len() > fixed.One:
		b.travel(b.cover)
	case b.target == bikes.Nobody:
		b.travel(bikes.CellAt(enemyPos))
	default:
		b.heading = bikes.Towards(b.aimPoint().Sub(b.self.Pos))
		b.drive = bikes.Forward
		if distance < b.standOff {
			b.drive = bikes.Backward
		}
		if b.self.Reload+b.fireIn > tick.Count(b.weave)+thinkTicks { // there is time to turn back
			b.heading = b.heading.Turned(b.weaveSide * b.weave)
		}
	}
}

// findCover starts a retreat, if it finds a cell that is out of the enemy's sight and nearer to the bot.
func (b *Bot) findCover(enemy fixed.Vec) {
	arena := b.scene.Arena
	for range coverTries {
		cell := bikes.Cell{Column: int(b.randomInt(int32(arena.Width))), Row: int(b.randomInt(int32(arena.Height)))}
		place := cell.Centre()
		nearer := place.Sub(b.self.Pos).Len() < place.Sub(enemy).Len()
		if b.reachable(arena, cell) && nearer && !clearLine(arena, enemy, place, 1) {
			b.cover = cell
			b.retreat = retreatTicks
			return
		}
	}
}

// nearestEnemy counts an enemy behind a wall as twice as far.
func (b *Bot) nearestEnemy() bikes.Seat {
	best := bikes.Nobody
	least := fixed.Num(0)
	for seat, other := range b.scene.Bikes {
		if bikes.Seat(seat) == b.seat || other.Health == 0 {
			continue
		}
		distance := other.Pos.Sub(b.self.Pos).Len()
		if !b.sees(other.Pos) {
			distance *= 2
		}
		if best == bikes.Nobody || distance < least {
			best = bikes.Seat(seat)
			least = distance
		}
	}
	return best
}

func (b *Bot) sees(pos fixed.Vec) bool { return clearLine(b.scene.Arena, b.self.Pos, pos, 1) }

// mustFleeZone reports whether the zone is about to pass the bot, and there is somewhere better to be.
func (b *Bot) mustFleeZone() bool {
	arena := b.scene.Arena
	return !bikes.InZone(arena.Zone(b.scene.Now+3*tick.Second), b.self.Pos) &&
		b.safestCell(arena).Centre().Sub(b.self.Pos).Len() > 2*fixed.One
}

// travel heads for goal, stopping to make a sharp turn.
func (b *Bot) travel(goal bikes.Cell) {
	b.heading = bikes.Towards(b.waypoint(b.scene.Arena, b.self.Pos, goal).Sub(b.self.Pos))
	b.drive = bikes.Forward
	if turn := b.self.Heading.To(b.heading); max(turn, -turn) > bikes.FullTurn/6 {
		b.drive = 0
	}
}

// aimPoint returns the bot's estimate of where a shot fired now would meet its target.
func (b *Bot) aimPoint() fixed.Vec {
	target := b.scene.Bikes[b.target]
	point := target.Pos
	for range 2 {
		flight := point.Sub(b.self.Pos).Len().Div(bikes.ShotSpeed)
		point = target.Pos.Add(target.Velocity.Scale(flight.Mul(b.lead)))
	}
	// The error is one of angle, so it shrinks as the target nears.
	return point.Add(b.aimOffset.Scale(point.Sub(b.self.Pos).Len().Div(maxStandOff)))
}

func (b *Bot) shouldFire() bool {
	if b.self.Reload > 0 || b.target == bikes.Nobody {
		return false
	}
	b.fireIn = max(0, b.fireIn-1)
	if b.fireIn > 0 {
		return false
	}
	toAim := b.aimPoint().Sub(b.self.Pos)
	shot := b.self.Heading.Vec().Scale(toAim.Len())
	if shot.Sub(toAim).Len() > bikes.HitRadius && b.self.Heading != bikes.Towards(toAim) {
		return false
	}
	b.fireIn = b.randomTicks(b.maxFireDelay)
	return true
}

func steer(from, to bikes.Heading) bikes.Turn { return bikes.Turn(max(-1, min(1, from.To(to)))) }

// randomInt returns a number from 0 to n-1.
func (b *Bot) randomInt(n int32) int32 { return int32(b.random.Uint64() % uint64(n)) }

func (b *Bot) randomTicks(n tick.Count) tick.Count { return tick.Count(b.randomInt(int32(n))) }

func (b *Bot) randomNum(low, high fixed.Num) fixed.Num {
	return low + fixed.Num(b.randomInt(int32(high-low)))
}
