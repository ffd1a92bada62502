package link

import (
	"errors"
	"syscall"
)

// IsRefused reports whether a Dial failed because the other machine said that nothing listens there.
func IsRefused(err error) bool {
	// Winsock has its own number. On Windows, syscall.ECONNREFUSED comes only from Memory.
	const wsaeConnRefused = syscall.Errno(10061)
	return errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, wsaeConnRefused)
}
