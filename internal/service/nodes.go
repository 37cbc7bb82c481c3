package service

import "github.com/noderoll/noderoll/internal/rollout"

// PlannedNode returns a rollout's node, or ErrNotFound.
func PlannedNode(r *rollout.Rollout, instanceID string) (*rollout.Node, error) {
	if n := r.Node(instanceID); n != nil {
		return n, nil
	}
	return nil, refuse(ErrNotFound, "rollout %d does not plan to replace the instance %.40q; give the instance_id of one of its nodes", r.ID, instanceID)
}

// checkNode refuses an instance that is not planned, and an offer other than the one
// shown: a StatefulSet's next pod has the name of the one that a person looked at.
func checkNode(r *rollout.Rollout, c rollout.Command, shown rollout.Offer) error {
	if !c.Verb.OnNode() {
		return nil
	}
	n, err := PlannedNode(r, c.InstanceID)
	if err != nil || shown.Lift == "" {
		return err
	}
	for _, o := range r.Obstacles(n) {
		if o.Code == c.Code && o.Subject == c.Subject {
			if o.Override.Lift != shown.Lift || o.Override.PodUID != shown.PodUID {
				return refuse(ErrConflict, "%s has changed since this override was offered, so nothing was set aside; read its blockers and waits again", o.Subject)
			}
			break
		}
	}
	return nil
}
