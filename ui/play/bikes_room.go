package play

import (
	"image"
	"slices"
	"strconv"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"flipfire/game/bikes"
	"flipfire/game/bikes/bot"
	"flipfire/net/arena/client"
	"flipfire/net/arena/wire"
	"flipfire/ui/canvas"
	"flipfire/ui/scene"
	"flipfire/ui/term"
	"flipfire/ui/widget"
)

// setting is a rule of a room that its owner turns with the arrows.
type setting struct {
	label string
	show  func(v *client.View) string
	turn  func(s *wire.Setup, r *bikesRoom, by int)
}

var settings = [...]setting{
	{"Arena", func(v *client.View) string { return v.Arena.Title }, turnArena},
	{"Wins needed", func(v *client.View) string { return strconv.Itoa(v.Room.Settings.Rounds) },
		func(s *wire.Setup, _ *bikesRoom, by int) { s.Rounds = max(1, min(s.Rounds+by, wire.MaxRounds)) }},
	{"Seats", func(v *client.View) string { return strconv.Itoa(v.Room.Settings.Seats) },
		func(s *wire.Setup, _ *bikesRoom, by int) {
			s.Seats = cycle(s.Seats+by, bikes.MinSeats, bikes.MaxSeats)
		}},
	{"Bots, up to", func(v *client.View) string { return strconv.Itoa(v.Room.Settings.Bots) },
		func(s *wire.Setup, _ *bikesRoom, by int) { s.Bots = cycle(s.Bots+by, 0, bikes.MaxSeats-1) }},
	{"Bot strength", func(v *client.View) string { return v.Room.Settings.Strength.String() },
		func(s *wire.Setup, _ *bikesRoom, by int) {
			s.Strength = cycle(s.Strength+bot.Strength(by), bot.Easy, bot.Hard)
		}},
}

// turnArena steps through the server's arenas and then the player's own.
func turnArena(s *wire.Setup, r *bikesRoom, by int) {
	names := slices.Clone(r.view.Arenas)
	for _, own := range r.Arenas {
		if !slices.Contains(names, own.Name) {
			names = append(names, own.Name)
		}
	}
	if len(names) == 0 {
		return
	}
	s.Arena = names[cycle(slices.Index(names, r.view.Arena.Name)+by, 0, len(names)-1)]
	if i := slices.IndexFunc(r.Arenas, func(own *bikes.Arena) bool { return own.Name == s.Arena }); i >= 0 {
		s.Arena, s.Custom = "", (*wire.Arena)(r.Arenas[i])
	}
}

// cycle takes a value that has stepped off one end of a range to the other.
func cycle[T ~int | ~int8](value, low, high T) T {
	switch {
	case value < low:
		return high
	case value > high:
		return low
	}
	return value
}

// bikesRoom is the waiting room.
type bikesRoom struct {
	BikesOptions
	session *client.Client
	view    *client.View
	// cursor is the owner's: it runs over the settings and then the other members.
	cursor int
	chat   *tview.InputField // nil unless typing
	typing *widget.Host
}

func (r *bikesRoom) owns() bool { return r.view.Room.Owner == r.view.You }

func (r *bikesRoom) others() []wire.Member {
	return slices.DeleteFunc(slices.Clone(r.view.Room.Members), func(m wire.Member) bool { return m.ID == r.view.You })
}

// pointedAt returns the member under the owner's cursor, or 0.
func (r *bikesRoom) pointedAt() wire.MemberID {
	if others, i := r.others(), r.cursor-len(settings); r.owns() && i >= 0 && i < len(others) {
		return others[i].ID
	}
	return 0
}

func (r *bikesRoom) press(event term.Event) (taken bool) {
	if r.chat != nil {
		r.typeChat(event.Key)
		return true
	}
	switch key := event.Key.Key(); {
	case key == tcell.KeyEnter:
		r.session.SetReady(!r.view.Me().Ready)
	case isChatKey(event):
		r.chat = widget.NewField("Say: ", "", wire.MaxChat)
		r.typing = widget.NewHost(r.chat)
	case !r.owns():
	case key == tcell.KeyUp:
		r.cursor = cycle(r.cursor-1, 0, len(settings)+len(r.others())-1)
	case key == tcell.KeyDown:
		r.cursor = cycle(r.cursor+1, 0, len(settings)+len(r.others())-1)
	case key == tcell.KeyLeft:
		r.turn(-1)
	case key == tcell.KeyRight:
		r.turn(1)
	case (key == tcell.KeyDelete || key == tcell.KeyBackspace) && r.pointedAt() != 0:
		r.session.Remove(r.pointedAt())
		r.cursor = 0
	}
	return false
}

func isChatKey(event term.Event) bool {
	return event.Key != nil && (event.Stroke.Name == "t" || event.Stroke.Place == "t")
}

func (r *bikesRoom) turn(by int) {
	if r.cursor < len(settings) {
		setup := wire.Setup{Settings: r.view.Room.Settings}
		setup.Arena = "" // the present one, which the server may not know by name
		settings[r.cursor].turn(&setup, r, by)
		r.session.Configure(setup)
	}
}

func (r *bikesRoom) typeChat(key *tcell.EventKey) {
	switch key.Key() {
	case tcell.KeyEnter:
		if line := r.chat.GetText(); line != "" {
			r.session.Say(line)
		}
		r.chat = nil
	case tcell.KeyEscape:
		r.chat = nil
	default:
		r.typing.Press(key)
	}
}

// roomFrame draws a waiting room's border, hints and invitation, and returns the space that is left.
func roomFrame(c canvas.Canvas, title string, ink canvas.Ink, invitation []string, hints []canvas.Hint) canvas.Canvas {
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

func (r *bikesRoom) draw(c canvas.Canvas) {
	var invitation []string
	if r.Invite != nil {
		invitation = r.Invite(r.view.Room.Code)
	}
	title := "Bikes room " + r.view.Room.Code
	if r.view.Room.Private {
		title += " (private)"
	}
	c = roomFrame(c, title, canvas.Orange, invitation, r.hints())
	const chatTop = len(settings) + bikes.MaxSeats + 2
	left := c.Sub(image.Rect(0, 0, min(c.Width, 38), chatTop))
	r.drawSettings(left)
	r.drawMembers(left.Rows(len(settings)+1, chatTop))
	scene.ArenaMap(c.Sub(image.Rect(left.Width+2, 0, c.Width, chatTop)), r.view.Arena)
	r.drawChat(c.Rows(min(chatTop+1, c.Height-2), c.Height))
}

func (r *bikesRoom) hints() []canvas.Hint {
	if r.chat != nil {
		return []canvas.Hint{{Key: "Enter", Does: "send"}, {Key: "Esc", Does: "cancel"}}
	}
	var hints []canvas.Hint
	if me := r.view.Me(); me.Ready {
		hints = append(hints, canvas.Hint{Key: "Enter", Does: "not ready"})
	} else if me.Seat != bikes.Nobody {
		hints = append(hints, canvas.Hint{Key: "Enter", Does: "ready"})
	}
	if r.pointedAt() != 0 {
		hints = append(hints, canvas.Hint{Key: "Delete", Does: "remove this player"})
	} else if r.owns() {
		hints = append(hints, canvas.Hint{Key: "Arrows", Does: "change the rules"})
	}
	return append(hints, canvas.Hint{Key: "T", Does: "chat"}, menuHint)
}

func (r *bikesRoom) drawSettings(c canvas.Canvas) {
	for y, s := range settings {
		c.Text(0, y, s.label, canvas.Dim.Style())
		if r.owns() && y == r.cursor {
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
		shown := max(0, slices.IndexFunc(watchers, func(m wire.Member) bool { return m.ID == r.pointedAt() }))
		r.drawMember(c, 2, room.Settings.Seats, watchers[shown])
		if len(watchers) > 1 {
			c.Right(room.Settings.Seats, "+"+strconv.Itoa(len(watchers)-1), canvas.Dim.Style())
		}
	}
}

func (r *bikesRoom) drawMember(c canvas.Canvas, x, y int, member wire.Member) {
	style := canvas.Plain.Bold()
	if member.ID == r.pointedAt() {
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

func drawChatLine(c canvas.Canvas, y int, line wire.Line) {
	if line.From == "" {
		c.Text(0, y, "* "+line.Text, canvas.Dim.Style())
	} else {
		c.Text(c.Text(0, y, line.From+": ", canvas.Cyan.Bold()), y, line.Text, canvas.Plain.Style())
	}
}

func (r *bikesRoom) drawChat(c canvas.Canvas) {
	lines := r.view.Chat[max(0, len(r.view.Chat)-max(0, c.Height-1)):]
	for y, line := range lines {
		drawChatLine(c, y, line)
	}
	if last := c.Rows(c.Height-1, c.Height); r.chat != nil {
		r.typing.Draw(last)
	} else {
		last.Centre(0, "The match starts when everybody is ready.", canvas.Dim.Style())
	}
}
