package play

import (
	"fmt"
	"strconv"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/ui/canvas"
	"flipfire/ui/profile"
)

// gravityResult is what a complete level is compared with.
type gravityResult struct {
	best   profile.Record
	played bool
	save   *profile.Save // of this finish
	latest *profile.Save // of this finish or an earlier one
}

// record starts to save the result in view, which is final. It is called on a tick, once for each finish.
func (r *gravityResult) record(c Console, view *model.View) {
	if c.Playtest || view.Role == model.Classic {
		return
	}
	digest := gravity.DigestOf(view.World.Objects())
	gems, _ := view.Gems()
	result := profile.NewRecord(view.Level.Name, view.Time(), view.Deaths(), gems)
	r.best, r.played = c.Store.Best(digest, view.Level.Name)
	r.save = c.Store.UpdateInBackground(func(p *profile.Profile) { p.Finish(digest, result) })
	r.latest = r.save
}

// reset forgets the last finish, before the next one is shown.
func (r *gravityResult) reset() { *r = gravityResult{latest: r.latest} }

// wait returns when every result has been saved, or with the reason that one could not be.
func (r *gravityResult) wait() error { return r.latest.Wait() }

func (r *gravityResult) draw(c canvas.Canvas, view *model.View, hints []canvas.Hint) {
	const width = 50
	var failure []string
	if err := r.save.Err(); err != nil {
		failure = canvas.Wrap(err.Error(), width)
	}
	c = c.Panel(width, 9+len(failure), "Level complete", canvas.Green)
	c.Centre(1, view.Level.Title, canvas.Plain.Bold())
	taken, all := view.Gems()
	bestTime, hasTime := r.best.Time()
	bestDeaths, hasDeaths := r.best.FewestDeaths()
	for y, row := range [...]struct {
		label, now, best string
		hasBest, better  bool
	}{
		{"Time", clock(view.Time()), clock(bestTime), hasTime, view.Time().Milliseconds() < bestTime.Milliseconds()},
		{"Deaths", strconv.Itoa(view.Deaths()), strconv.Itoa(bestDeaths), hasDeaths, view.Deaths() < bestDeaths},
		{"Gems", fmt.Sprintf("%d/%d", taken, all), strconv.Itoa(r.best.Gems), r.played, taken > r.best.Gems},
	} {
		c.Text(11, 3+y, row.label, canvas.Dim.Style())
		c.Text(20, 3+y, row.now, canvas.Plain.Bold())
		if row.hasBest && row.better {
			c.Text(29, 3+y, "new best!", canvas.Green.Bold())
		} else if row.hasBest {
			c.Text(29, 3+y, "best "+row.best, canvas.Dim.Style())
		}
	}
	c.Hints(7, hints)
	for y, line := range failure {
		c.Centre(9+y, line, canvas.Red.Style())
	}
}
