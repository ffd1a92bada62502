package play

import (
	"fmt"
	"strconv"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/ui/canvas"
	"flipfire/ui/profile"
)

// gravityRecords saves each result in the player's profile, and shows it beside the record from before.
type gravityRecords struct {
	previous       profile.Record
	finishedBefore bool
	save           *profile.Save // of the result on screen; nil until it is added
	latestSave     *profile.Save // of that result or an earlier one
}

// add starts to save the result in view, without blocking. Call it once for each finish.
func (r *gravityRecords) add(c Console, view *model.View) {
	if c.Playtest || view.Role == model.Classic {
		return
	}
	digest := gravity.DigestOf(view.World.Objects())
	gems, _ := view.Gems()
	result := profile.NewRecord(view.Level.Name, view.Time(), view.Deaths(), gems)
	r.previous, r.finishedBefore = c.Store.Best(digest, view.Level.Name)
	r.save = c.Store.UpdateInBackground(func(p *profile.Profile) { p.Finish(digest, result) })
	r.latestSave = r.save
}

// reset clears what is shown of the last result. Its save goes on.
func (r *gravityRecords) reset() { *r = gravityRecords{latestSave: r.latestSave} }

// waitForSaves returns when every result has been saved, or with the reason that one could not be.
func (r *gravityRecords) waitForSaves() error { return r.latestSave.Wait() }

// resultRow is one figure of a result, beside the previous best.
type resultRow struct {
	label, value, best string
	hasBest, beatsBest bool
}

func (r *gravityRecords) rows(view *model.View) [3]resultRow {
	gems, allGems := view.Gems()
	bestTime, hasTime := r.previous.Time()
	fewestDeaths, hasDeaths := r.previous.FewestDeaths()
	return [...]resultRow{{
		label:     "Time",
		value:     formatTime(view.Time()),
		best:      formatTime(bestTime),
		hasBest:   hasTime,
		beatsBest: view.Time().Milliseconds() < bestTime.Milliseconds(), // a record has no finer unit
	}, {
		label:     "Deaths",
		value:     strconv.Itoa(view.Deaths()),
		best:      strconv.Itoa(fewestDeaths),
		hasBest:   hasDeaths,
		beatsBest: view.Deaths() < fewestDeaths,
	}, {
		label:     "Gems",
		value:     fmt.Sprintf("%d/%d", gems, allGems),
		best:      strconv.Itoa(r.previous.Gems),
		hasBest:   r.finishedBefore,
		beatsBest: gems > r.previous.Gems,
	}}
}

// draw shows the panel of a complete level, with the error if its result could not be saved.
func (r *gravityRecords) draw(c canvas.Canvas, view *model.View, hints []canvas.Hint) {
	const width, height = 50, 9
	var errorLines []string
	if err := r.save.Err(); err != nil {
		errorLines = canvas.Wrap(err.Error(), width)
	}
	c = c.Panel(width, height+len(errorLines), "Level complete", canvas.Green)
	c.Centre(1, view.Level.Title, canvas.Plain.Bold())
	for i, row := range r.rows(view) {
		y := 3 + i
		c.Text(11, y, row.label, canvas.Dim.Style())
		c.Text(20, y, row.value, canvas.Plain.Bold())
		if row.hasBest && row.beatsBest {
			c.Text(29, y, "new best!", canvas.Green.Bold())
		} else if row.hasBest {
			c.Text(29, y, "best "+row.best, canvas.Dim.Style())
		}
	}
	c.Hints(7, hints)
	for y, line := range errorLines {
		c.Centre(height+y, line, canvas.Red.Style())
	}
}
