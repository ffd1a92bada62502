package bot

import (
	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/tick"
)

const (
	// dodgeHorizon is how far ahead a bot simulates a move against the shots in the air.
	dodgeHorizon = tick.Second / 2
	// safeGap is the distance from a shot beyond which a bot does not dodge.
	safeGap = bikes.HitRadius * 3 / 2
)

// swerves are the turns that a bot tries, in order.
var swerves = [...]int{0, bikes.FullTurn / 8, -bikes.FullTurn / 8, bikes.FullTurn / 4, -bikes.FullTurn / 4}

// threat is a shot that is coming nearer.
type threat struct {
	pos, velocity fixed.Vec
	ticksLeft     tick.Count // before it meets a wall
}

// dodge replaces a plan that runs into a shot with the swerve that keeps furthest away.
func (b *Bot) dodge() {
	threats := b.threats(make([]threat, 0, bikes.MaxShots))
	if len(threats) == 0 {
		return
	}
	planned := b.heading
	widest := b.gap(threats, b.heading, b.drive)
	for _, swerve := range swerves {
		for _, drive := range [...]bikes.Drive{bikes.Forward, bikes.Backward} {
			if widest >= safeGap {
				return
			}
			if gap := b.gap(threats, planned.Turned(swerve), drive); gap > widest {
				widest = gap
				b.heading = planned.Turned(swerve)
				b.drive = drive
			}
		}
	}
}

func (b *Bot) threats(found []threat) []threat {
	for _, shot := range b.scene.Shots {
		if shot.Seat == b.seat || shot.Shown < b.reaction {
			continue
		}
		away := b.self.Pos.Sub(shot.Pos)
		if next := away.Sub(shot.Velocity()); next.Len() < away.Len() {
			rest := bikes.Shot{From: shot.Pos, Heading: shot.Heading} // as if fired from here at tick 0
			found = append(found, threat{shot.Pos, shot.Velocity(), rest.WallHitTick(b.scene.Arena)})
		}
	}
	return found
}

// gap returns how near a threat comes, up to safeGap, if the bot steers for heading.
func (b *Bot) gap(threats []threat, heading bikes.Heading, drive bikes.Drive) fixed.Num {
	bike := b.self
	gap := safeGap
	for t := tick.Count(1); t <= dodgeHorizon; t++ {
		bike.Step(b.scene.Arena, b.scene.Now+t, bikes.Input{Turn: steer(bike.Heading, heading), Drive: drive})
		for _, shot := range threats {
			if t < shot.ticksLeft {
				gap = min(gap, shot.pos.Add(shot.velocity.Scale(fixed.Num(t)*fixed.One)).Sub(bike.Pos).Len())
			}
		}
	}
	return gap
}
