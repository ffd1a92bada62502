package peer

import "flipfire/game/gravity"

// attempt is one try at a level. Each peer steps only its own body.
type attempt struct {
	world     *gravity.World
	state     gravity.State // with the partner's body as it was last reported
	steer     gravity.Steer // our last input
	predictor remotePredictor
	clockLag  float64 // ticks by which our clock trails the partner's, smoothed

	partnerLost     bool // no report of play has arrived since a silence, or since the pairing ended
	partnerResuming bool // the partner's last report said the same of us
}

func (a *attempt) paused() bool { return a.partnerLost || a.partnerResuming }

// startAttempt starts to play the transfer's world.
func (s *session) startAttempt() {
	world := s.transfer.world
	s.attempt = &attempt{world: world, state: world.Start()}
	s.attempt.predictor.state = s.attempt.state
	s.everPlayed = true
	s.epoch.request = "" // or a swap that was asked for too late would still be pending at the result
	s.view.Self().Ready = true
	s.view.StartAttempt(world, &s.attempt.state)
}

func (s *session) endAttempt() {
	s.attempt = nil
	s.view.EndAttempt()
}

// stepAttempt plays a tick, unless the attempt is paused or complete, and updates both bodies in the view.
func (s *session) stepAttempt(input gravity.Input) {
	a := s.attempt
	me := s.view.Me
	if s.silence() >= lostAfter {
		a.partnerLost = true
	}
	if !a.paused() && !s.complete() {
		a.steer = input.Steer
		a.world.Step(&a.state, me, input)
		a.state.Now++
		a.predictor.step(a.world, &a.state, me.Other())
	}
	s.view.Self().Body = a.state.Bodies[me]
	s.view.Partner().Body = a.predictor.smoothedBody(a.world, &a.state, me.Other())
}
