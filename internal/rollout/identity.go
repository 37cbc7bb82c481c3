package rollout

import (
	"fmt"
	"strings"

	"github.com/noderoll/noderoll/internal/fleet"
)

// adoptedNode says why an instance that no Node names may yet be running pods, or
// returns "". Addresses are reused, and a kubelet takes over a stale Node of its
// name, which goes on naming the instance that is gone.
func (in inspector) adoptedNode(instance *fleet.Instance) string {
	if in.x.NodeOf(instance.ID) != nil {
		return ""
	}
	short, _, _ := strings.Cut(instance.Hostname, ".")
	for _, name := range []string{instance.Hostname, short} {
		if node := in.x.Node(name); node != nil && (node.Ready || len(in.x.Occupants(node)) > 0) {
			return fmt.Sprintf("seems to run as node %s, whose provider id is not its own", node.Name)
		}
	}
	return ""
}
