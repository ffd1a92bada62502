package termtest

import (
	"io"
	"testing"
)

// Device is a term.Device whose output goes to a Screen. Its size is fixed.
type Device struct {
	*Screen
	*io.PipeReader
	width, height int
}

// NewDevice returns a device that hangs up at the end of the test.
func NewDevice(t testing.TB, width, height int) *Device {
	keys, keyboard := io.Pipe()
	d := &Device{Screen: NewScreen(t, width, height, keyboard), PipeReader: keys, width: width, height: height}
	t.Cleanup(func() { _ = keys.Close() })
	return d
}

// Size implements term.Device.
func (d *Device) Size() (width, height int) { return d.width, d.height }

// NotifyResize implements term.Device.
func (*Device) NotifyResize(func()) {}
