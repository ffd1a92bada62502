package lobby

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/gdamore/tcell/v2"

	"flipfire/ui/canvas"
	"flipfire/ui/controls"
	"flipfire/ui/profile"
	"flipfire/ui/term"
)

// reservedKeys mean the same for every player, and cannot be bound.
var reservedKeys = []term.KeyName{"?", "f1", "enter", "up", "down", "left", "right"}

func settingLabel(name, value string) string { return fmt.Sprintf("%-24s%s", name, value) }

func (l *Lobby) settingsPage(ctx context.Context) error {
	return l.runPage(ctx, page{title: "Settings", items: l.settingsItems})
}

func (l *Lobby) settingsItems() []menuItem {
	motion := "full"
	if l.Store.ReducedMotion {
		motion = "reduced"
	}
	preset := "your own"
	if i := l.Keys().Preset(); i >= 0 {
		preset = controls.Presets[i].Name
	}
	return []menuItem{
		{key: 'n', label: settingLabel("Name", l.Name), help: "What other players see.", action: l.askName},
		{
			key: 'l', label: settingLabel("Look", string(l.glyphs())),
			help:   "Unicode has finer shapes and smoother movement, if your font has them.",
			action: l.toggleGlyphs,
		},
		{
			key: 'm', label: settingLabel("Motion", motion),
			help:   "Reduced turns off flashes, sparks and the camera's glide.",
			action: l.toggleReducedMotion,
		},
		{
			key: 'k', label: settingLabel("Keys", preset),
			help:   "Choose a preset, or any key for any action. The arrows work too.",
			action: l.keysPage,
		},
	}
}

// glyphs returns the look in use, which --glyphs may have set in place of the saved one.
func (l *Lobby) glyphs() profile.Glyphs {
	if l.Unicode {
		return profile.Unicode
	}
	return profile.ASCII
}

// The toggles save the new value, and not a negation, because Store.Update applies a change more than once.

func (l *Lobby) toggleGlyphs(context.Context) error {
	l.Unicode = !l.Unicode
	glyphs := l.glyphs()
	return l.Store.Update(func(p *profile.Profile) { p.Glyphs = glyphs })
}

func (l *Lobby) toggleReducedMotion(context.Context) error {
	reduced := !l.Store.ReducedMotion
	return l.Store.Update(func(p *profile.Profile) { p.ReducedMotion = reduced })
}

func (l *Lobby) keysPage(ctx context.Context) error {
	return l.runPage(ctx, page{title: "Keys", items: l.keysItems})
}

func (l *Lobby) keysItems() []menuItem {
	var items []menuItem
	for i, preset := range controls.Presets {
		moves := preset.Bindings.Label(controls.Up, controls.Left, controls.Down, controls.Right)
		items = append(items, menuItem{
			key:    '1' + rune(i),
			label:  settingLabel("Preset: "+preset.Name, moves),
			help:   "Set every key below.",
			action: func(context.Context) error { return l.saveKeys(preset.Bindings) },
		})
	}
	keys := l.Keys()
	for _, control := range controls.Actions {
		items = append(items, menuItem{
			label:  settingLabel(controls.Descriptions[control], keys.Label(control)),
			help:   "Press Enter, and then the new key.",
			action: func(ctx context.Context) error { return l.askKey(ctx, control) },
		})
	}
	return items
}

func (l *Lobby) saveKeys(keys controls.Bindings) error {
	return l.Store.Update(func(p *profile.Profile) { p.Keys = keys.ToSave() })
}

// askKey binds the next key that the player presses to control. Esc leaves it as it was.
func (l *Lobby) askKey(ctx context.Context, control controls.Action) error {
	frame := pageFrame{
		title: "Press the new key",
		size:  image.Pt(36, 3),
		help:  "If it is in use, the two actions trade keys.",
		hints: []canvas.Hint{backHint},
	}
	for {
		l.Draw(func(c canvas.Canvas) {
			drawPageFrame(c, frame).Centre(1, controls.Descriptions[control], canvas.Plain.Bold())
		})
		event, err := l.Wait(ctx)
		if err != nil || event.Is(tcell.KeyEscape) {
			return err
		}
		key := event.Stroke.Label()
		if event.Key == nil || key == "" {
			continue
		}
		if slices.Contains(reservedKeys, key) {
			return fmt.Errorf("the %s key is reserved; choose another", key)
		}
		l.IgnoreRepeats()
		return l.saveKeys(l.Keys().With(control, key))
	}
}
