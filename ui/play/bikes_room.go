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

	// The owner's cursor is on selectedMember or, if that is 0, on selectedSetting.
	// It follows the member, so that Delete cannot reach another when the list changes.
	selectedMember  wire.MemberID
	selectedSetting int
}

func (r *bikesRoom) isOwner() bool { return r.view.Room.Owner == r.view.You }

// tick moves the cursor off a member who has gone.
func (r *bikesRoom) tick() {
	if !slices.ContainsFunc(r.view.Room.Members, func(m wire.Member) bool { return m.ID == r.selectedMember }) {
		r.selectedMember = 0
	}
}

func (r *bikesRoom) press(key tcell.Key) {
	if key == tcell.KeyEnter {
		r.session.SetReady(!r.session.Ready())
	} else if r.isOwner() {
		r.pressAsOwner(key)
	}
}

func (r *bikesRoom) pressAsOwner(key tcell.Key) {
	switch {
	case key == tcell.KeyUp:
		r.moveCursor(-1)
	case key == tcell.KeyDown:
		r.moveCursor(1)
	case key == tcell.KeyLeft && r.selectedMember == 0:
		r.changeSetting(roomSettings[r.selectedSetting], -1)
	case key == tcell.KeyRight && r.selectedMember == 0:
		r.changeSetting(roomSettings[r.selectedSetting], 1)
	case (key == tcell.KeyDelete || key == tcell.KeyBackspace) && r.selectedMember != 0:
		r.session.Remove(r.selectedMember)
		r.selectedMember = 0
	}
}

// moveCursor runs over the settings and then the other members.
func (r *bikesRoom) moveCursor(by int) {
	isMe := func(m wire.Member) bool { return m.ID == r.view.You }
	others := slices.DeleteFunc(slices.Clone(r.view.Room.Members), isMe)
	row := r.selectedSetting
	if i := slices.IndexFunc(others, func(m wire.Member) bool { return m.ID == r.selectedMember }); i >= 0 {
		row = len(roomSettings) + i
	}
	row = cycle(row+by, 0, len(roomSettings)+len(others)-1)
	if row < len(roomSettings) {
		r.selectedSetting = row
		r.selectedMember = 0
	} else {
		r.selectedSetting = 0
		r.selectedMember = others[row-len(roomSettings)].ID
	}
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
	c = drawRoomFrame(c, title, canvas.Orange, invitation, hints)
	const chatTop = len(roomSettings) + bikes.MaxSeats + 2
	left := c.Sub(image.Rect(0, 0, min(c.Width, 38), chatTop))
	r.drawSettings(left)
	r.drawMembers(left.Rows(len(roomSettings)+1, chatTop))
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
	if r.selectedMember != 0 {
		hints = append(hints, canvas.Hint{Key: "Delete", Action: "remove this player"})
	} else if r.isOwner() {
		hints = append(hints, canvas.Hint{Key: "Arrows", Action: "change the rules"})
	}
	return append(hints, canvas.Hint{Key: "T", Action: "chat"}, menuHint)
}

func (r *bikesRoom) drawSettings(c canvas.Canvas) {
	for y, s := range roomSettings {
		c.Text(0, y, s.label, canvas.Dim.Style())
		if r.isOwner() && r.selectedMember == 0 && y == r.selectedSetting {
			c.Text(13, y, "< "+s.value(r.view)+" >", canvas.Selected)
		} else {
			c.Text(15, y, s.value(r.view), canvas.Plain.Style())
		}
	}
}

func (r *bikesRoom) drawMembers(c canvas.Canvas) {
	room := r.view.Room
	bots := room.Settings.Bots
	for seat := range bikes.Seat(room.Settings.Seats) {
		y := int(seat)
		x := scene.SeatBadge(c, 0, y, seat) + 1
		i := slices.IndexFunc(room.Members, func(m wire.Member) bool { return m.Seat == seat })
		switch {
		case i >= 0:
			r.drawMember(c, x, y, room.Members[i])
		case bots > 0:
			c.Text(x, y, "a bot, unless somebody joins", canvas.Dim.Style())
			bots--
		default:
			c.Text(x, y, "free", canvas.Dim.Style())
		}
	}
	isSeated := func(m wire.Member) bool { return m.Seat != bikes.Nobody }
	spectators := slices.DeleteFunc(slices.Clone(room.Members), isSeated)
	if len(spectators) > 0 {
		shown := max(0, slices.IndexFunc(spectators, func(m wire.Member) bool { return m.ID == r.selectedMember }))
		r.drawMember(c, 2, room.Settings.Seats, spectators[shown])
		if len(spectators) > 1 {
			c.Right(room.Settings.Seats, "+"+strconv.Itoa(len(spectators)-1), canvas.Dim.Style())
		}
	}
}

func (r *bikesRoom) drawMember(c canvas.Canvas, x, y int, member wire.Member) {
	style := canvas.Plain.Bold()
	if member.ID == r.selectedMember {
		style = canvas.Selected
	}
	x = drawClipped(c, x, y, 16, member.Name, style)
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
