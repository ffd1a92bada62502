package classic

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

// ownLevel is the level that we bring to an original client.
type ownLevel struct {
	objects []gravity.Object  // as they were written; empty if we bring none
	notice  string            // tells the player what is left out of it
	placed  *placement.Placed // nil until a place is found
	job     *placementJob     // nil unless one is being searched for
}

// placementJob finds a place on a goroutine of its own, since that can take seconds.
type placementJob struct {
	partnerPos fixed.Vec // when it began
	cancel     context.CancelFunc
	done       chan struct{} // placed and err are set once it is closed
	placed     *placement.Placed
	err        error
}

func newOwnLevel(objects []gravity.Object) (ownLevel, error) {
	level := ownLevel{objects: objects}
	var sent, leftOut int
	for _, o := range objects {
		if !o.Kind.Spec().Classic {
			leftOut++
		} else if o.Kind != gravity.Player {
			sent++
		}
	}
	if sent > MaxObjects {
		err := fmt.Errorf("an original client can be sent %d objects, and this level has %d", MaxObjects, sent)
		return level, err
	}
	if leftOut > 0 {
		level.notice = fmt.Sprintf("left out: %d objects of kinds that the original clients lack", leftOut)
	}
	return level, gravity.CheckObjects(objects)
}

// pollPlacement starts or checks the search for a place. Call it in every tick until it has set l.placed,
// or returns why the level is refused. The search begins again whenever the partner walks away.
func (l *ownLevel) pollPlacement(scene *partnerScene, me gravity.Launcher, flips uint32) error {
	if l.job != nil && !placement.Touching(l.job.partnerPos, scene.playerPos) {
		l.stopPlacing()
	}
	if l.job == nil {
		if scene.stillFor() >= settleTime {
			l.job = startPlacing(placement.Request{
				Level:   l.objects,
				Me:      me,
				Flips:   flips,
				Scene:   scene.list(),
				Partner: scene.playerPos,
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
	if job.err == nil && !job.placed.Covers(scene.playerPos) {
		l.placed = job.placed
	}
	return job.err
}

func startPlacing(request placement.Request) *placementJob {
	ctx, cancel := context.WithCancel(context.Background())
	job := &placementJob{partnerPos: request.Partner, cancel: cancel, done: make(chan struct{})}
	go func() {
		defer close(job.done)
		job.placed, job.err = placement.Level(ctx, request)
	}()
	return job
}

// stopPlacing abandons the job, if there is one, without waiting for its goroutine to end.
func (l *ownLevel) stopPlacing() {
	if l.job != nil {
		l.job.cancel()
		l.job = nil
	}
}
