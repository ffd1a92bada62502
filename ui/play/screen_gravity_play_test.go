package play_test

import (
	"image"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"flipfire/game/gravity"
	"flipfire/game/gravity/model"
	"flipfire/net/gravity/peer"
	"flipfire/ui/play"
)

func TestGravitysHUDAndHintsFitTheWindow(t *testing.T) {
	for _, tc := range []struct {
		size       image.Point
		hud, hints string
	}{
		{
			smallSize,
			`^\[\] Unity v ada  \(\) Unreal \^ Bart +xx 12  <> 0/1  1:15 +48ms$`,
			`^ *Tap A/D run  S stop  Space flip  .*Esc menu *$`,
		},
		{
			standardSize,
			`^\[\] Unity v ada  \(\) Unreal \^ Bartholomew-Jo +Corridor +xx 12  <> 0/1  1:15 +48ms$`,
			`^ *Tap A/D run  S stop  Space flip  F ready  G mark  R respawn  Esc menu *$`,
		},
		{
			largeSize,
			`^\[\] Unity v ada  \(\) Unreal \^ Bartholomew-John +Corridor +xx 12  <> 0/1  1:15 +48ms$`,
			`^ *Tap A/D run  S stop  Space flip  F ready  G mark  R respawn  Esc menu *$`,
		},
	} {
		inVirtualTime(t, tc.size.String(), func(t *testing.T) {
			game := newFakeGame(model.Joined)
			w := openGravity(t, game, play.GravityOptions{}, windowOptions{size: tc.size})
			game.change(figures(75, 12), func(v *model.View) {
				v.Partner().Name = "Bartholomew-John"
				v.Ping = 48 * time.Millisecond
			})
			w.expectRow(0, tc.hud)
			w.expectRow(tc.size.Y-1, tc.hints)
			game.change(func(v *model.View) { v.State.Flips++ })
			w.expectRow(0, `Unity \^ .* Unreal v`)
		})
	}
}

func TestAPauseIsExplained(t *testing.T) {
	const rejoinAdvice = `leave\W+and\W+join\W+again`
	inVirtualTime(t, "to a guest", func(t *testing.T) {
		w, game := openFakeGame(t, model.Joined)
		game.change(toPause)
		w.expectRow(1, "Partner lost. The level is paused")
		w.expectNo(rejoinAdvice)
		time.Sleep(11 * time.Second)
		w.expect(rejoinAdvice)
		game.change(toPlay)
		w.expectNo("paused")
	})
	inVirtualTime(t, "to a host", func(t *testing.T) {
		w, game := openFakeGame(t, model.Hosting)
		game.change(toPause, func(v *model.View) {
			v.PartnerLeft = true
			v.Partner().Present = false
		})
		time.Sleep(11 * time.Second)
		w.expect("bob left. The level is paused", `part\W+of\W+it\W+is\W+hidden`)
		w.expectNo(rejoinAdvice)
	})
}

func TestTheMostUrgentNoticeShows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, game := openFakeGame(t, model.Joined)
		w.expectRow(1, "Run right")
		game.change(figures(10, 0))
		w.expectNo("Run right")
		for _, step := range []struct {
			want   string
			change func(*model.View)
		}{
			{"The other must reach the goal too", func(v *model.View) { v.State.Arrived[gravity.Unreal] = true }},
			{"Your partner must reach the goal too", func(v *model.View) { v.State.Arrived = [2]bool{true, false} }},
			{"bob is ready to flip", func(v *model.View) { v.Partner().Signal = true }},
			{"bob restarted", func(v *model.View) { v.Notice = "bob restarted" }},
			{"Partner lost", toPause},
		} {
			game.change(step.change)
			w.expectRow(1, step.want)
		}
	})
}

func TestTheMarkAndSignalKeysShowOnTheField(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, _ := openFakeGame(t, model.Joined)
		w.expect("YOU")
		w.press("f", "g")
		w.expect(`flip\?`, `>>\[\]<<`)
	})
}

func TestACouchSplitsTheViewWhileThePlayersAreApart(t *testing.T) {
	for name, tc := range map[string]struct{ runner, follower, left, right string }{
		"the letters run ahead": {"d", "s" + keyRight, `\(\)`, `\[>`},
		"the arrows run ahead":  {keyRight, keyDown + "d", `\[\]`, `\(>`},
	} {
		inVirtualTime(t, name, func(t *testing.T) {
			w := openGravity(t, newOffline(corridor("Long", 400)), play.GravityOptions{Couch: true}, windowOptions{})
			w.expectRow(23, "Unity A/D, Space flips  Unreal arrows, Up flips")
			isSplit := func() bool { return strings.IndexByte(w.row(20), '|') == standardSize.X/2 }
			if isSplit() {
				t.Fatalf("the view starts split:\n%s", w)
			}
			w.Type(tc.runner)
			w.Until("the view to split", isSplit)
			time.Sleep(2 * time.Second)
			w.expect(`\n.*`+tc.left+`.*\|`, `\n.*\|.*`+tc.right)
			w.Type(tc.follower)
			w.Until("the halves to join", func() bool { return !isSplit() })
		})
	}
}

func TestSwappingOnACouchSwapsTheHints(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := openGravity(t, newOffline(corridor("Corridor", 40)), play.GravityOptions{Couch: true}, windowOptions{})
		w.choose("Swap launchers")
		w.expectRow(23, "Unreal A/D, Space flips  Unity arrows")
	})
}

func TestHostileTextStaysTextInGravity(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, game := openFakeGame(t, model.Hosting)
		game.change(func(v *model.View) {
			v.Partner().Name = hostileName
			v.Level.Title = hostileName
			v.Level.Hint = hostileName
		})
		w.expectRow(0, `Unreal \^ `+hostileNameShown+`.* xx 0 .* 0ms$`)
		w.expectRow(1, hostileNameShown)
		game.change(toResult, func(v *model.View) { v.PartnerLeft = true })
		w.expect(hostileNameShown+".* left", `(?s)Level complete.*`+hostileNameShown+`.*Time`)
		game.change(toRoom)
		w.expect(`Unreal .* ` + hostileNameShown + `.* not ready`)
		game.do(func() { game.joinRequest = &peer.JoinRequest{Name: hostileName, Addr: netip.IPv6Loopback()} })
		w.press(keyEscape)
		w.expect(`Let .*\[red\].* in`, hostileNameShown+".* wants to join")
		w.expectNoInjection()
	})
}
