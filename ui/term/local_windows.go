package term

import "os"

// localEnv adds the TERM that Windows does not set. Every console that takes escape codes has 256 colours.
func localEnv() []string { return append([]string{"TERM=xterm-256color"}, os.Environ()...) }

// Read takes one byte at a time, as tcell's waits for 10 ms of silence unless it has filled the buffer.
func (d localDevice) Read(buffer []byte) (int, error) {
	return d.Tty.Read(buffer[:min(1, len(buffer))])
}

func startGuard() (dismiss func()) { return func() {} }

// GuardIfAsked does nothing on Windows, where the shell resets the console's modes itself.
func GuardIfAsked() {}
