package admit

import (
	"errors"
	"net/netip"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"
)

// Why a host is not asked, as sentences for the player.
var (
	ErrRefused  = errors.New("the host did not let you in; you can ask again in five minutes")
	ErrTooOften = errors.New("the host has been asked too often from your address; wait a minute and try again")
)

const (
	refusalTime = 5 * time.Minute
	// An address may ask requestBurst times at once, and then once every requestInterval.
	requestBurst    = 3
	requestInterval = time.Minute
	// maxRequesters bounds the memory spent on addresses that have asked.
	maxRequesters = 4096
)

// Requests limits how often an address may ask a host for permission to join.
// It is not safe for concurrent use.
type Requests struct {
	requesters *simplelru.LRU[netip.Prefix, *requester]
}

type requester struct {
	limiter      *rate.Limiter
	refusedUntil time.Time
}

// NewRequests returns limits against which nothing has been counted.
func NewRequests() *Requests {
	requesters, _ := simplelru.NewLRU[netip.Prefix, *requester](maxRequesters, nil) // fails only for size 0
	return &Requests{requesters}
}

func (r *Requests) requester(ip netip.Addr) *requester {
	found, known := r.requesters.Get(addressPrefix(ip))
	if !known {
		found = &requester{limiter: rate.NewLimiter(rate.Every(requestInterval), requestBurst)}
		r.requesters.Add(addressPrefix(ip), found)
	}
	return found
}

// Count counts a request from ip, or returns why the host is not to be asked.
func (r *Requests) Count(ip netip.Addr) error {
	from := r.requester(ip)
	switch {
	case time.Now().Before(from.refusedUntil):
		return ErrRefused
	case !from.limiter.Allow():
		return ErrTooOften
	}
	return nil
}

// Answered records the host's answer to a request from ip. Admission clears what was counted.
func (r *Requests) Answered(ip netip.Addr, admitted bool) {
	if admitted {
		r.requesters.Remove(addressPrefix(ip))
	} else {
		r.requester(ip).refusedUntil = time.Now().Add(refusalTime)
	}
}

// SameAddress reports whether the limits count a and b as one address.
func SameAddress(a, b netip.Addr) bool { return addressPrefix(a) == addressPrefix(b) }
