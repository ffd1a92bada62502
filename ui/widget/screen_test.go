package widget

import (
	"reflect"
	"testing"

	"github.com/gdamore/tcell/v2"

	"flipfire/ui/canvas"
)

// argument returns a value of the given type, made from number or text if it can be.
func argument(argumentType reflect.Type, number int, text string) reflect.Value {
	value := reflect.New(argumentType).Elem()
	switch {
	case value.CanInt():
		value.SetInt(int64(number))
	case value.Kind() == reflect.String:
		value.SetString(text)
	case value.Kind() == reflect.Chan:
		value.Set(reflect.MakeChan(reflect.ChanOf(reflect.BothDir, argumentType.Elem()), 0))
	}
	return value
}

func TestEveryScreenMethodIsSafeToCall(t *testing.T) {
	for method := range reflect.TypeFor[tcell.Screen]().Methods() {
		t.Run(method.Name, func(t *testing.T) {
			defer func() {
				if panicValue := recover(); panicValue != nil {
					t.Errorf("a widget that calls %s would panic: %v", method.Name, panicValue)
				}
			}()
			for _, c := range []canvas.Canvas{canvas.New(0, 0), canvas.New(4, 2)} {
				for number, text := range map[int]string{0: "", 1: "玩x", -1: "\x1b\xff", 9999: "\u0301"} {
					var arguments []reflect.Value
					for argumentType := range method.Type.Ins() {
						arguments = append(arguments, argument(argumentType, number, text))
					}
					if method.Type.IsVariadic() {
						arguments = arguments[:len(arguments)-1]
					}
					reflect.ValueOf(screen{canvas: c}).MethodByName(method.Name).Call(arguments)
				}
			}
		})
	}
}

func TestEveryDrawingMethodReachesTheCanvas(t *testing.T) {
	c := canvas.New(9, 1)
	c.Unicode = true
	s := screen{canvas: c}
	red := Style(canvas.Red.Bold())
	s.Fill('.', red)
	s.SetContent(0, 0, 'a', nil, red)
	s.SetCell(1, 0, red, 'b')
	if rest, width := s.Put(2, 0, "玩家", red); rest != "家" || width != 2 {
		t.Errorf("Put returned %q and %d", rest, width)
	}
	s.PutStr(4, 0, Literal("[c"))
	s.PutStrStyled(6, 0, "วั\x1b", red)
	if got, want := c.String(), "ab玩[cวั?.\n"; got != want {
		t.Errorf("drew %q, want %q", got, want)
	}
	if grapheme, style, width := s.Get(2, 0); grapheme != "玩" || style != red || width != 2 {
		t.Errorf("Get returned %q, %v and %d", grapheme, style, width)
	}
	s.Clear()
	if got := c.String(); got != "\n" {
		t.Errorf("Clear left %q", got)
	}
}
