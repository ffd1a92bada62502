package model

import (
	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/tick"
)

// How long each thing shows.
const (
	markTime   = 4 * tick.Second
	signalTime = 10 * tick.Second
	noticeTime = 5 * tick.Second
)

// Notify shows a notice for a few seconds.
func (v *View) Notify(notice string) {
	v.Notice = notice
	v.noticeLeft = noticeTime
}

// PlaceMark points out a spot for a few seconds. It needs a Local player and a level that is Playing.
func (v *View) PlaceMark(by gravity.Launcher, at fixed.Vec) {
	if player := &v.Players[by]; player.Local && v.Phase == Playing {
		player.Mark = Mark{At: at, Shown: true}
	}
}

// ToggleSignal raises or lowers "ready to flip". It needs a Local player and a level that is Playing.
// A flip lowers the signal, and so does a timeout.
func (v *View) ToggleSignal(by gravity.Launcher) {
	if player := &v.Players[by]; player.Local && v.Phase == Playing {
		player.Signal = !player.Signal
		player.signalLeft = signalTime
		player.signalFlips = v.State.Flips
	}
}

// ExpireTimers lets a tick pass, and clears the notices, marks and signals that have timed out.
// Those of a remote player are left to that player's own process.
func (v *View) ExpireTimers() {
	if v.noticeLeft > 0 {
		v.noticeLeft--
		if v.noticeLeft == 0 {
			v.Notice = ""
		}
	}
	for l := range v.Players {
		player := &v.Players[l]
		if player.Mark.Shown {
			player.Mark.Age++
			player.Mark.Shown = !player.Local || player.Mark.Age < markTime
		}
		if player.Local && player.Signal {
			player.signalLeft--
			player.Signal = player.signalLeft > 0 && v.State.Flips == player.signalFlips
		}
	}
}
