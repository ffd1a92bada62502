package editor

import (
	"image"
	"slices"
	"strings"
	"unicode"

	"github.com/gdamore/tcell/v2"

	"flipfire/levels"
	"flipfire/ui/term"
)

// command is something that a key or a click does.
type command struct {
	key  string // as shown, and in lower case as keyName gives it
	does string
	run  func()
}

// commands returns all that can be done to this kind of file, in the order of the help.
func (e *editor) commands() []command {
	all := []command{
		{"Space", "draw, or fill the box", e.fill},
		{"Tab", "next in the palette", func() { e.choose(e.palette.chosen + 1) }},
		{"v", "mark a box", e.toggleBox},
		{"b", "border the box", e.border},
		{"a", "select object, or all", e.selectMore},
		{"x", "erase", e.erase},
		{"m", "move", e.move},
		{"c", "copy", e.copy},
		{"i", "draw more like this", e.pickUp},
		{"u", "undo", e.undo},
		{"y", "redo", e.redo},
	}
	if e.arena == nil {
		all = append(all, []command{
			{"o", "owner: Unity, Unreal", e.swapPart},
			{"l", "link, or set a path", e.link},
			{"t", "turn a spike", e.turn},
			{"+", "next circuit; slower", func() { e.step(1) }},
			{"-", "last circuit; faster", func() { e.step(-1) }},
			{"e", "exact settings", e.editPhrase},
			{"h", "hint for players", func() { e.editHeader("Hint", "One line that is shown in play.", "hint", levels.MaxHint) }},
			{"r", "route: run the solver", e.solve},
			{"p", "play from the cursor", e.playHere},
			{"g", "play from the start", func() { e.playFrom(nil) }},
		}...)
	} else {
		all = append(all, command{"p", "play against bots", e.playArena})
	}
	return append(all, []command{
		{"f", "go to the next fault", e.nextFault},
		{"n", "name it", func() { e.editHeader("Title", "The name that players see.", "title", levels.MaxTitle) }},
		{"z", "zoom", e.toggleZoom},
		{"s", "save", func() { e.save(func() {}) }},
		{"w", "save as", func() { e.askPath("", func() {}) }},
		{"q", "leave", e.leave},
	}...)
}

// synonyms are the keys that other programs have taught.
var synonyms = map[string]string{
	"enter": "space", "delete": "x", "backspace": "x", "=": "+", "f1": "?", "]": "tab", "[": "backtab",
	"ctrl-s": "s", "ctrl-y": "y", "ctrl-r": "y", "ctrl-a": "a", "ctrl-q": "q",
}

// paletteKeys choose the first brushes.
const paletteKeys = "1234567890"

var (
	arrows = map[tcell.Key]image.Point{tcell.KeyLeft: {X: -1}, tcell.KeyRight: {X: 1}, tcell.KeyUp: {Y: -1}, tcell.KeyDown: {Y: 1}}
	pages  = map[tcell.Key]image.Point{tcell.KeyHome: {X: -1}, tcell.KeyEnd: {X: 1}, tcell.KeyPgUp: {Y: -1}, tcell.KeyPgDn: {Y: 1}}
	// stride is how far an arrow goes with Ctrl.
	stride = image.Pt(8, 4)
)

// keyName names a key whatever the case, and a letter of another alphabet by its place.
func keyName(event term.Event) string {
	key := event.Shortcut()
	name := tcell.KeyNames[key.Key()]
	switch r := key.Rune(); {
	case key.Key() != tcell.KeyRune:
	case r == ' ':
		name = "space"
	case r > unicode.MaxASCII:
		name = string(event.Stroke.Place)
	default:
		name = string(r)
	}
	if name = strings.ToLower(name); synonyms[name] != "" {
		return synonyms[name]
	}
	return name
}

func (e *editor) handle(event term.Event) {
	switch {
	case event.Key != nil:
		e.press(event)
	case event.Paste != "":
		e.paste(event.Paste)
	case event.Mouse != nil:
		e.point(event.Mouse)
	case event.LostKeys:
		e.drag = drag{}
	}
}

// paste puts text in the open dialog's field, and nowhere else.
func (e *editor) paste(text string) {
	switch {
	case e.dialog == nil:
		e.say("Pasted text is not drawn on the map. To copy a part of the map, press c.")
	case e.dialog.field != nil:
		e.dialog.field.Paste(text)
	}
}

func (e *editor) press(event term.Event) {
	name := keyName(event)
	e.notice, e.drag = notice{}, drag{}
	switch {
	case e.dialog != nil:
		e.answer(event.Key, name)
	case e.helping:
		e.helping = false
	case e.steer(event.Key):
	case name == "?":
		e.helping = true
	case name == "esc":
		e.cancel()
	case e.errand != nil && name == "space":
		e.finishErrand()
	case e.errand != nil && name == "tab":
		e.nextPlace()
	case name == "backtab":
		e.choose(e.palette.chosen - 1)
	case len(name) == 1 && strings.Contains(paletteKeys, name):
		e.choose(min(strings.Index(paletteKeys, name), len(e.palette.brushes)-1))
	default:
		if command, found := find(e.commands(), name); found {
			e.errand = nil
			command.run()
		}
	}
}

func find(commands []command, key string) (command, bool) {
	i := slices.IndexFunc(commands, func(c command) bool { return strings.EqualFold(c.key, key) })
	if i < 0 {
		return command{}, false
	}
	return commands[i], true
}

// steer moves the cursor if key is for that. Shift marks a box on the way.
func (e *editor) steer(key *tcell.EventKey) bool {
	way, isArrow := arrows[key.Key()]
	far, isPage := pages[key.Key()]
	if !isArrow && !isPage {
		return false
	}
	if key.Modifiers()&tcell.ModShift != 0 && e.anchor == nil && e.errand == nil {
		e.toggleBox()
	}
	if key.Modifiers()&tcell.ModCtrl != 0 {
		way = image.Pt(way.X*stride.X, way.Y*stride.Y)
	}
	if e.moveTo(e.cursor.Add(way)); isPage {
		e.page(far)
	}
	return true
}

// cancel backs out of one thing, and last of the editor.
func (e *editor) cancel() {
	switch {
	case e.errand != nil:
		e.errand = nil
	case e.anchor != nil:
		e.anchor = nil
	case e.search != nil:
		e.stopSearch()
	default:
		e.leave()
	}
}

// hints returns what is most worth doing now, under short names.
func (e *editor) hints() []command {
	o, _, found := e.objectAt(e.cursor)
	var keys []string // each is a key, a space and its short name
	switch spec := o.Kind.Spec(); {
	case e.errand != nil:
		hints := []command{{"Space", e.errand.verb, e.finishErrand}}
		if len(e.errand.places) > 0 {
			hints = append(hints, command{"Tab", "go to the next", e.nextPlace})
		}
		return append(hints, command{"Esc", "stop", e.cancel})
	case e.anchor != nil:
		keys = []string{"Space fill", "b border", "x erase", "m move", "c copy", "o owner", "Esc drop box"}
	case e.search != nil:
		keys = []string{"Esc close", "p play here", "g play from the start", "s save"}
	case found && spec.HasCircuit:
		keys = []string{"l link", "+ circuit", "m move", "c copy", "x erase", "u undo", "p play", "s save"}
	case found && spec.HasMotion:
		keys = []string{"l path", "+ slower", "- faster", "m move", "c copy", "x erase", "u undo", "p play"}
	case found && spec.HasFacing:
		keys = []string{"Space draw", "t turn", "m move", "c copy", "x erase", "u undo", "p play", "s save"}
	default:
		keys = []string{"Space draw", "v box", "x erase", "u undo", "s save", "p play", "r solve", "q leave", "m move", "c copy", "y redo"}
	}
	var hints []command
	all := append(e.commands(), command{key: "Esc", run: e.cancel})
	for _, hint := range keys {
		key, does, _ := strings.Cut(hint, " ")
		if c, found := find(all, key); found {
			hints = append(hints, command{key, does, c.run})
		}
	}
	return hints
}
