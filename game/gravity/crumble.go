package gravity

import "flipfire/game/tick"

// A crumble stays solid for CrumbleDelay after it is stood on, and is restored
// CrumbleCycle after that same moment.
const (
	CrumbleDelay = tick.Second * 3 / 4
	CrumbleCycle = 3 * tick.Second
)

// CrumbleStep records that a body stood on a crumble, and when. The zero value is no step.
type CrumbleStep struct {
	ID int32 // the crumble's place in World.Objects, counted from 1
	At tick.Count
}

// inEffect reports whether the crumble has yet to be restored. That includes a step in the near
// future, from a partner whose clock is a little ahead.
func (step CrumbleStep) inEffect(now tick.Count) bool {
	age := now - step.At
	return -CrumbleCycle < age && age < CrumbleCycle
}

// crumbleStatus returns the status of a crumble at a tick. If both bodies stood on it, the earlier decides.
func (s *Shared) crumbleStatus(id int32, now tick.Count) Status {
	status := Idle
	for l := range s.Effects {
		for _, step := range &s.Effects[l].Crumbles {
			if step.ID != id || !step.inEffect(now) {
				continue
			}
			if now-step.At >= CrumbleDelay {
				return Gone
			}
			status = Active
		}
	}
	return status
}

func (e *BodyEffects) addCrumbleStep(step CrumbleStep) {
	copy(e.Crumbles[1:], e.Crumbles[:])
	e.Crumbles[0] = step
	e.Version++
}

// expireCrumbleSteps clears the steps once even the newest is over, so that packets stop carrying them.
func (e *BodyEffects) expireCrumbleSteps(now tick.Count) {
	if newest := e.Crumbles[0]; newest.ID != 0 && !newest.inEffect(now) {
		clear(e.Crumbles[:])
		e.Version++
	}
}
