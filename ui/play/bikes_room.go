package play

import (
	"image"
	"slices"
	"strconv"

	"github.com/gdamore/tcell/v2"

	"flipfire/game/bikes"
	"flipfire/net/bikes/client"
	"flipfire/net/bikes/wire"
	"flipfire/ui/canvas"
	"flipfire/ui/scene"
)

// bikesRoom is the waiting room.
type bikesRoom struct {
	BikesOptions
	session *client.Client
	view    *client.View

	// The owner's cursor is on the member pointedAt or, if that is 0, on a setting.
	// It follows the member, so that Delete cannot reach another when the list changes.
	pointedAt wire.MemberID
	setting   int
}

func (r *bikesRoom) owns() bool { return r.view.Room.Owner == r.view.You }

// tick moves the cursor off a member who has gone.
func (r *bikesRoom) tick() {
	if !slices.ContainsFunc(r.view.Room.Members, func(m wire.Member) bool { return m.ID == r.pointedAt }) {
		r.pointedAt = 0
	}
}

func (r *bikesRoom) press(key tcell.Key) {
	switch {
	case key == tcell.KeyEnter:
		r.session.SetReady(!r.session.Ready())
	case !r.owns():
	case key == tcell.KeyUp:
		r.moveCursor(-1)
	case key == tcell.KeyDown:
		r.moveCursor(1)
	case key == tcell.KeyLeft && r.pointedAt == 0:
		r.turn(settings[r.setting], -1)
	case key == tcell.KeyRight && r.pointedAt == 0:
		r.turn(settings[r.setting], 1)
	case (key == tcell.KeyDelete || key == tcell.KeyBackspace) && r.pointedAt != 0:
		r.session.Remove(r.pointedAt)
		r.pointedAt = 0
	}
}

// moveCursor runs over the settings and then the other members.
func (r *bikesRoom) moveCursor(by int) {
	isOwner := func(m wire.Member) bool { return m.ID == r.view.You }
	others := slices.DeleteFunc(slices.Clone(r.view.Room.Members), isOwner)
	row := r.setting
	if i := slices.IndexFunc(others, func(m wire.Member) bool { return m.ID == r.pointedAt }); i >= 0 {
		row = len(settings) + i
	}
	row = cycle(row+by, 0, len(settings)+len(others)-1)
	if row < len(settings) {
		r.setting = row
		r.pointedAt = 0
	} else {
		r.setting = 0
		r.pointedAt = others[row-len(settings)].ID
	}
}

// roomFrame draws a waiting room's border, hints and invitation, and returns the space that is left.
func roomFrame(c canvas.Canvas, title string, ink canvas.Colour, invitation []string, hints []canvas.Hint) canvas.Canvas {
	c = c.Middle(100, 30)
	c.Hints(c.Height-1, hints)
	c = c.Rows(0, c.Height-1).Frame(title, ink)
	y := 0
	if len(invitation) > 0 && c.Height > 18 {
		y++
	}
	for _, line := range invitation {
		for _, part := range canvas.Wrap(line, c.Width) {
			c.Centre(y, part, canvas.Yellow.Style())
			y++
		}
	}
	return c.Rows(y+1, c.Height)
}

// draw shows the room, with chat if a line is being typed.
func (r *bikesRoom) draw(c canvas.Canvas, chat *chatInput) {
	var invitation []string
	if r.Invite != nil {
		invitation = r.Invite(r.view.Room.Code)
	}
	title := "Bikes room " + r.view.Room.Code
	if r.view.Room.Private {
		title += " (private)"
	}
	hints := chatHints
	if chat == nil {
		hints = r.hints()
	}
	c = roomFrame(c, title, canvas.Orange, invitation, hints)
	const chatTop = len(settings) + bikes.MaxSeats + 2
	left := c.Sub(image.Rect(0, 0, min(c.Width, 38), chatTop))
	r.drawSettings(left)
	r.drawMembers(left.Rows(len(settings)+1, chatTop))
	scene.ArenaMap(c.Sub(image.Rect(left.Width+2, 0, c.Width, chatTop)), r.view.Arena)
	r.drawChat(c.Rows(min(chatTop+1, c.Height-2), c.Height), chat)
}

func (r *bikesRoom) hints() []canvas.Hint {
	var hints []canvas.Hint
	if me := r.view.Me(); me.Ready {
		hints = append(hints, canvas.Hint{Key: "Enter", Action: "not ready"})
	} else if me.Seat != bikes.Nobody {
		hints = append(hints, canvas.Hint{Key: "Enter", Action: "ready"})
	}
	if r.pointedAt != 0 {
		hints = append(hints, canvas.Hint{Key: "Delete", Action: "remove this player"})
	} else if r.owns() {
		hints = append(hints, canvas.Hint{Key: "Arrows", Action: "change the rules"})
	}
	return append(hints, canvas.Hint{Key: "T", Action: "chat"}, menuHint)
}

func (r *bikesRoom) drawSettings(c canvas.Canvas) {
	for y, s := range settings {
		c.Text(0, y, s.label, canvas.Dim.Style())
		if r.owns() && r.pointedAt == 0 && y == r.setting {
			c.Text(13, y, "< "+s.show(r.view)+" >", canvas.Selected)
		} else {
			c.Text(15, y, s.show(r.view), canvas.Plain.Style())
		}
	}
}

func (r *bikesRoom) drawMembers(c canvas.Canvas) {
	room, bots := r.view.Room, r.view.Room.Settings.Bots
	for seat := range bikes.Seat(room.Settings.Seats) {
		y := int(seat)
		x := scene.SeatBadge(c, 0, y, seat) + 1
		switch i := slices.IndexFunc(room.Members, func(m wire.Member) bool { return m.Seat == seat }); {
		case i >= 0:
			r.drawMember(c, x, y, room.Members[i])
		case bots > 0:
			c.Text(x, y, "a bot, unless somebody joins", canvas.Dim.Style())
			bots--
		default:
			c.Text(x, y, "free", canvas.Dim.Style())
		}
	}
	watchers := slices.DeleteFunc(slices.Clone(room.Members), func(m wire.Member) bool { return m.Seat != bikes.Nobody })
	if len(watchers) > 0 {
		shown := max(0, slices.IndexFunc(watchers, func(m wire.Member) bool { return m.ID == r.pointedAt }))
		r.drawMember(c, 2, room.Settings.Seats, watchers[shown])
		if len(watchers) > 1 {
			c.Right(room.Settings.Seats, "+"+strconv.Itoa(len(watchers)-1), canvas.Dim.Style())
		}
	}
}

func (r *bikesRoom) drawMember(c canvas.Canvas, x, y int, member wire.Member) {
	style := canvas.Plain.Bold()
	if member.ID == r.pointedAt {
		style = canvas.Selected
	}
	x = clipped(c, x, y, 16, member.Name, style)
	if member.ID == r.view.You {
		c.Text(x+1, y, "(you)", canvas.Dim.Style())
	}
	const statusColumn = 25
	switch {
	case member.Away:
		c.Text(statusColumn, y, "away", canvas.Red.Style())
	case member.Seat == bikes.Nobody:
		c.Text(statusColumn, y, "watching", canvas.Dim.Style())
	default:
		drawReady(c, statusColumn, y, member.Ready)
	}
}

func drawReady(c canvas.Canvas, x, y int, ready bool) {
	if ready {
		c.Text(x, y, "READY", canvas.Green.Bold())
	} else {
		c.Text(x, y, "not ready", canvas.Dim.Style())
	}
}

func (r *bikesRoom) drawChat(c canvas.Canvas, chat *chatInput) {
	lines := r.view.Chat[max(0, len(r.view.Chat)-max(0, c.Height-1)):]
	for y, line := range lines {
		drawChatLine(c, y, line)
	}
	if last := c.Rows(c.Height-1, c.Height); chat != nil {
		chat.draw(last)
	} else {
		last.Centre(0, "The match starts when everybody is ready.", canvas.Dim.Style())
	}
}
