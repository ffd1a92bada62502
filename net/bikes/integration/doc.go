// Package integration holds the tests that run Bikes' server and clients together for whole matches:
// the netcode figures and the soak.
package integration
