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

func setting(name, value string) string { return fmt.Sprintf("%-24s%s", name, value) }

func (l *Lobby) settings(ctx context.Context) error {
	return l.show(ctx, page{title: "Settings", items: func() []item {
		glyphs, otherGlyphs, motion, preset := profile.ASCII, profile.Unicode, "full", "your own"
		if l.Unicode {
			glyphs, otherGlyphs = otherGlyphs, glyphs
		}
		calm, presetIndex := l.Store.ReducedMotion, l.Keys().Preset()
		if calm {
			motion = "reduced"
		}
		if presetIndex >= 0 {
			preset = controls.Presets[presetIndex].Name
		}
		return []item{
			{'n', setting("Name", l.Name), "What other players see.", l.askName},
			{'l', setting("Look", string(glyphs)), "Unicode has finer shapes and smoother movement, if your font has them.", func(context.Context) error {
				l.Unicode = !l.Unicode
				return l.Store.Update(func(p *profile.Profile) { p.Glyphs = otherGlyphs })
			}},
			{'m', setting("Motion", motion), "Reduced turns off flashes, sparks and the camera's glide.", func(context.Context) error {
				return l.Store.Update(func(p *profile.Profile) { p.ReducedMotion = !calm })
			}},
			{'k', setting("Keys", preset), "Choose a preset, or any key for any action. The arrows work too.", l.keys},
		}
	}})
}

func (l *Lobby) keys(ctx context.Context) error {
	return l.show(ctx, page{title: "Keys", items: func() (items []item) {
		for i, preset := range controls.Presets {
			moves := preset.Bindings.Label(controls.Up, controls.Left, controls.Down, controls.Right)
			items = append(items, item{'1' + rune(i), setting("Preset: "+preset.Name, moves), "Set every key below.",
				func(context.Context) error { return l.bind(preset.Bindings) }})
		}
		keys := l.Keys()
		for _, action := range controls.Actions {
			items = append(items, item{0, setting(controls.Descriptions[action], keys.Label(action)), "Press Enter, and then the new key.",
				func(ctx context.Context) error { return l.rebind(ctx, action) }})
		}
		return items
	}})
}

func (l *Lobby) bind(keys controls.Bindings) error {
	return l.Store.Update(func(p *profile.Profile) { p.Keys = keys.ToSave() })
}

func (l *Lobby) rebind(ctx context.Context, action controls.Action) error {
	for {
		l.Draw(func(c canvas.Canvas) {
			drawStage(c, "Press the new key", image.Pt(36, 3), "If it is in use, the two actions trade keys.", nil, []canvas.Hint{backHint}).
				Centre(1, controls.Descriptions[action], canvas.Plain.Bold())
		})
		event, err := l.Wait(ctx)
		switch name := event.Stroke.Label(); {
		case err != nil || event.Is(tcell.KeyEscape):
			return err
		case event.Key == nil || name == "":
		case slices.Contains([]term.KeyName{"?", "f1", "enter", "up", "down", "left", "right"}, name):
			return fmt.Errorf("the %s key has a job of its own; choose another", name)
		default:
			l.IgnoreRepeats()
			return l.bind(l.Keys().With(action, name))
		}
	}
}
