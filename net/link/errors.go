package link

import (
	"errors"
	"fmt"
	"net"
	"syscall"
)

// UnknownHostError is the error for a name that did not resolve. Its message is for the player.
type UnknownHostError string

func (name UnknownHostError) Error() string {
	return fmt.Sprintf("no machine called %q was found; check the spelling or use its IP address", string(name))
}

// Unwrap returns the error that package net has for the same failure.
func (name UnknownHostError) Unwrap() error {
	return &net.DNSError{Err: "no such host", Name: string(name), IsNotFound: true}
}

// ListenError is a failure to listen. Its message is for the player.
type ListenError struct {
	Addr  string
	Cause error
}

func (e ListenError) Error() string {
	return fmt.Sprintf("cannot listen on %s (%v); stop what is using it or choose another port", e.Addr, e.Cause)
}

func (e ListenError) Unwrap() error { return e.Cause }

// listenError keeps only the innermost cause, as the others repeat the address.
func listenError(addr string, err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return ListenError{addr, err}
}

// IsRefused reports whether a Dial failed because the other machine said that nothing listens there.
func IsRefused(err error) bool {
	// Winsock has its own number. On Windows, syscall.ECONNREFUSED comes only from Memory.
	const wsaeConnRefused = syscall.Errno(10061)
	return errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, wsaeConnRefused)
}
