package link

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestInterfacesAreReadAgainOnlyAfterTheCacheTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reads := 0
		cache := interfaceCache{read: func() []Interface {
			reads++
			return []Interface{{Index: reads}}
		}}
		cache.get()
		time.Sleep(interfaceCacheTime - time.Millisecond)
		if got := cache.get()[0].Index; got != 1 {
			t.Errorf("within the cache time it gave read %d", got)
		}
		time.Sleep(time.Millisecond)
		if got := cache.get()[0].Index; got != 2 {
			t.Errorf("after the cache time it gave read %d", got)
		}
	})
}
