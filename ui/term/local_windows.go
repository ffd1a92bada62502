package term

import "os"

// localEnv adds the TERM that Windows does not set. Every console that takes escape codes has 256 colours.
func localEnv() []string { return append([]string{"TERM=xterm-256color"}, os.Environ()...) }

// Read takes one byte at a time, because tcell's Read waits 10 ms for more input unless the buffer is full.
func (d localDevice) Read(buffer []byte) (int, error) {
	return d.Tty.Read(buffer[:min(1, len(buffer))])
}
