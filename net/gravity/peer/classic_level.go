package peer

import (
	"context"
	"fmt"

	"flipfire/game/fixed"
	"flipfire/game/gravity"
	"flipfire/game/gravity/placement"
	"flipfire/game/tick"
)

// settleTime is how long the partner must stand still before a level is placed around it.
const settleTime = tick.Second / 4

// classicLevel is the level that we bring to an original client.
type classicLevel struct {
	objects []gravity.Object // as they were written; empty if we bring none
	notice  string           // about what is left out of it
	placed  *placement.Placed
	job     *placementJob
}

// placementJob finds a place on a goroutine of its own, since that can take seconds.
type placementJob struct {
	partner fixed.Vec
	cancel  context.CancelFunc
	done    chan struct{} // placed and err are set once it is closed
	placed  *placement.Placed
	err     error
}

func newClassicLevel(objects []gravity.Object) (classicLevel, error) {
	level := classicLevel{objects: objects}
	sent, unknown := 0, 0
	for _, o := range objects {
		if !o.Kind.Spec().Classic {
			unknown++
		} else if o.Kind != gravity.Player {
			sent++
		}
	}
	if sent > MaxClassicObjects {
		err := fmt.Errorf("an original client can be sent %d objects, and this level has %d", MaxClassicObjects, sent)
		return level, err
	}
	if unknown > 0 {
		level.notice = fmt.Sprintf("left out: %d objects of kinds that the original clients lack", unknown)
	}
	return level, gravity.CheckObjects(objects)
}

// place is called in every tick until it has set l.placed, or returns why the level is refused.
// It begins again whenever the partner walks away.
func (l *classicLevel) place(scene *classicScene, me gravity.Launcher, flips uint32) error {
	if l.job != nil && !placement.Touching(l.job.partner, scene.player) {
		l.stopPlacing()
	}
	if l.job == nil {
		if scene.stillFor() >= settleTime {
			l.job = startPlacing(placement.Request{
				Level: l.objects, Me: me, Flips: flips, Scene: scene.list(), Partner: scene.player,
			})
		}
		return nil
	}
	job := l.job
	select {
	case <-job.done:
		l.stopPlacing()
	default:
		return nil
	}
	if job.err == nil && !job.placed.Covers(scene.player) {
		l.placed = job.placed
	}
	return job.err
}

func startPlacing(request placement.Request) *placementJob {
	ctx, cancel := context.WithCancel(context.Background())
	job := &placementJob{partner: request.Partner, cancel: cancel, done: make(chan struct{})}
	go func() {
		defer close(job.done)
		job.placed, job.err = placement.Level(ctx, request)
	}()
	return job
}

// stopPlacing abandons the job, if there is one, without waiting for its goroutine to end.
func (l *classicLevel) stopPlacing() {
	if l.job != nil {
		l.job.cancel()
		l.job = nil
	}
}
