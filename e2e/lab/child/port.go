package child

import (
	"fmt"
	"math/rand/v2"
	"net"
	"sync/atomic"
)

// Ports come from below the range that the kernel hands to clients and to
// listeners on port 0, so none of those takes one before its program binds it,
// or while the program is being restarted.
const firstPort, portCount = 10300, 22000

var (
	portOffset = rand.IntN(portCount)
	portsTried atomic.Int64
)

// FreePort returns a loopback port that nothing listens on, and that this
// process has not returned before.
func FreePort() (int, error) {
	var err error
	for range 100 {
		port := firstPort + (portOffset+int(portsTried.Add(1)))%portCount
		var listener net.Listener
		if listener, err = net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port)); err == nil {
			return port, listener.Close()
		}
	}
	return 0, fmt.Errorf("find a free loopback port: %w", err)
}
