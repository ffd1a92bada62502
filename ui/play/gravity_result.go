package play

import (
	"fmt"
	"strconv"

	"flipfire/net/peer"
	"flipfire/ui/canvas"
	"flipfire/ui/profile"
)

// gravityResult is what a complete level is compared with.
type gravityResult struct {
	best    profile.Record
	played  bool
	unsaved error
}

// record saves the result in view, which is final. It is called on a tick, once for each finish.
func (r *gravityResult) record(c Console, view *peer.View) {
	name, took, deaths := view.Level.Name, view.Time(), view.Deaths()
	gems, _ := view.Gems()
	best, played := c.Store.Progress[name]
	if !c.Playtest && name != "" {
		*r = gravityResult{best, played, c.Store.Update(func(p *profile.Profile) { p.Finish(name, took, deaths, gems) })}
	}
}

// reset forgets the last finish, before the next one is shown.
func (r *gravityResult) reset() { *r = gravityResult{} }

// wait returns when every result has been saved.
func (r *gravityResult) wait() {}

func (r *gravityResult) draw(c canvas.Canvas, view *peer.View, hints []canvas.Hint) {
	const width = 50
	var fault []string
	if r.unsaved != nil {
		fault = canvas.Wrap(r.unsaved.Error(), width)
	}
	c = c.Panel(width, 9+len(fault), "Level complete", canvas.Green)
	c.Centre(1, view.Level.Title, canvas.Plain.Bold())
	taken, all := view.Gems()
	for y, row := range [...]struct {
		label, now, best string
		better           bool
	}{
		{"Time", clock(view.Time()), clock(r.best.Time()), view.Time().Milliseconds() < r.best.Milliseconds},
		{"Deaths", strconv.Itoa(view.Deaths()), strconv.Itoa(r.best.Deaths), view.Deaths() < r.best.Deaths},
		{"Gems", fmt.Sprintf("%d/%d", taken, all), strconv.Itoa(r.best.Gems), taken > r.best.Gems},
	} {
		c.Text(11, 3+y, row.label, canvas.Dim.Style())
		c.Text(20, 3+y, row.now, canvas.Plain.Bold())
		if r.played && row.better {
			c.Text(29, 3+y, "new best!", canvas.Green.Bold())
		} else if r.played {
			c.Text(29, 3+y, "best "+row.best, canvas.Dim.Style())
		}
	}
	c.Hints(7, hints)
	for y, line := range fault {
		c.Centre(9+y, line, canvas.Red.Style())
	}
}
