package sshd

import (
	"strings"
	"testing"
	"testing/synctest"

	"flipfire/net/admit"
)

func TestAZeroDimensionIsIgnored(t *testing.T) {
	type size struct{ width, height int }
	for _, tc := range []struct {
		first, second size
		wantFirst     string
		wantSecond    string
	}{
		{size{80, 0}, size{0, 0}, "80x24", "80x24"},
		{size{0, 30}, size{90, 0}, "80x30", "90x30"},
		{size{100, 30}, size{0, 0}, "100x30", "100x30"},
		{size{0, 0}, size{0, 40}, "80x24", "80x40"},
	} {
		synctest.Test(t, func(t *testing.T) {
			session := must(must(startServer(t, admit.Limits{}, nil).dial(t)).NewSession())
			var output strings.Builder
			session.Stdout = &output
			keyboard := must(session.StdinPipe())
			_ = session.RequestPty("foot", tc.first.height, tc.first.width, nil)
			_ = session.Start("size after a key")
			synctest.Wait()
			_ = session.WindowChange(tc.second.height, tc.second.width)
			synctest.Wait()
			must(keyboard.Write([]byte("x")))
			err := session.Wait()
			got := strings.Fields(output.String())
			if err != nil || got[1] != tc.wantFirst || got[5] != tc.wantSecond {
				t.Errorf("%+v: got %q, %v", tc, got, err)
			}
		})
	}
}
