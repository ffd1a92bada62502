package bot

import (
	"flipfire/game/bikes"
	"flipfire/game/fixed"
	"flipfire/game/tick"
)

const (
	// foresight is how far ahead a bot plays out a move against the shots in the air.
	foresight = tick.Second / 2
	// safeGap is the distance from a shot that a bot is content with.
	safeGap = bikes.HitRadius * 3 / 2
)

// threat is a shot that is coming nearer.
type threat struct {
	pos, velocity fixed.Vec
	flies         tick.Count // before it meets a wall
}

// dodge replaces a plan that runs into a shot with the swerve that keeps furthest away.
func (b *Bot) dodge() {
	threats := b.threats(make([]threat, 0, bikes.MaxShots))
	if len(threats) == 0 {
		return
	}
	planned, widest := b.heading, b.gap(threats, b.heading, b.drive)
	for _, swerve := range [...]int{0, bikes.FullTurn / 8, -bikes.FullTurn / 8, bikes.FullTurn / 4, -bikes.FullTurn / 4} {
		for _, drive := range [...]bikes.Drive{bikes.Forward, bikes.Backward} {
			if widest >= safeGap {
				return
			}
			if gap := b.gap(threats, planned.Turned(swerve), drive); gap > widest {
				widest, b.heading, b.drive = gap, planned.Turned(swerve), drive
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
			shot.From, shot.Fired = shot.Pos, 0
			found = append(found, threat{shot.Pos, shot.Velocity(), shot.WallHitTick(b.scene.Arena)})
		}
	}
	return found
}

// gap returns how near a threat comes, up to safeGap, if the bot steers for heading.
func (b *Bot) gap(threats []threat, heading bikes.Heading, drive bikes.Drive) fixed.Num {
	bike, gap := b.self, safeGap
	for t := tick.Count(1); t <= foresight; t++ {
		bike.Step(b.scene.Arena, b.scene.Now+t, bikes.Input{Turn: steer(bike.Heading, heading), Drive: drive})
		for _, shot := range threats {
			if t < shot.flies {
				gap = min(gap, shot.pos.Add(shot.velocity.Scale(fixed.Num(t)*fixed.One)).Sub(bike.Pos).Len())
			}
		}
	}
	return gap
}
