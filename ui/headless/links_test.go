package headless

import (
	"time"

	"flipfire/net/link"
)

var fairLink = link.Conditions{RTT: 100 * time.Millisecond, Loss: 0.01}

func withoutUDP(c link.Conditions) link.Conditions {
	c.BlockUDP = true
	return c
}
