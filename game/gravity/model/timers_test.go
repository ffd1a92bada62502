package model

import (
	"testing"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

func playingView() *View {
	v := &View{Phase: Playing, State: new(gravity.State)}
	v.Self().Local = true
	return v
}

func TestNoticesMarksAndSignalsTimeOut(t *testing.T) {
	v := playingView()
	v.Notify("hello")
	v.PlaceMark(v.Me, fixed.Vec{X: fixed.One})
	v.ToggleSignal(v.Me)
	var notice, mark, signal tick.Count
	for now := tick.Count(1); now <= 20*tick.Second; now++ {
		if v.Notice != "" {
			notice = now
		}
		if v.Self().Mark.Shown {
			mark = now
		}
		if v.Self().Signal {
			signal = now
		}
		v.ExpireTimers()
	}
	if notice != 5*tick.Second || mark != 4*tick.Second || signal != 10*tick.Second {
		t.Errorf("the notice showed for %d ticks, the mark for %d and the signal for %d", notice, mark, signal)
	}
}

func TestAFlipLowersTheSignal(t *testing.T) {
	v := playingView()
	v.ToggleSignal(v.Me)
	v.State.Flips++
	v.ExpireTimers()
	if v.Self().Signal {
		t.Error("the signal is still raised")
	}
}

func TestOnlyALocalPlayerMarksAndSignals(t *testing.T) {
	v := playingView()
	v.PlaceMark(v.Me.Other(), fixed.Vec{X: fixed.One})
	v.ToggleSignal(v.Me.Other())
	if *v.Partner() != (Player{}) {
		t.Errorf("the partner became %+v", v.Partner())
	}
}
