// Package e2e holds the tests that build the real binary and run it: on a pty, under real shells and
// OpenSSH, and between network namespaces.
package e2e
