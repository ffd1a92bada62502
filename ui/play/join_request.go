package play

import "flipfire/ui/canvas"

// joinRequest is somebody who waits for the host's permission to join. The host answers
// in the menu, so that no steering key can answer by accident and play is never blocked.
type joinRequest struct {
	name string
	// question says who asks and why permission is needed, as a sentence.
	question string
	answer   func(admit bool)
}

func (r joinRequest) choices() []menuEntry {
	return []menuEntry{
		{"Let " + r.name + " in", func() { r.answer(true) }},
		{"Refuse " + r.name, func() { r.answer(false) }},
	}
}

// draw shows the request across the bottom of c.
func (r joinRequest) draw(c canvas.Canvas) {
	lines := canvas.Wrap(r.question+" Answer in the Esc menu.", c.Width-2)
	for y, line := range lines {
		drawNotice(c, c.Height-len(lines)+y, line, canvas.Yellow)
	}
}
