package service

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
)

var verbs = []rollout.Verb{rollout.Approve, rollout.Reject, rollout.Pause, rollout.Resume, rollout.Abort}

// Command is a verb for a rollout, and why.
type Command struct {
	Verb   rollout.Verb
	Reason string
	// Digest is the plan that the approver read. Only Approve needs it.
	Digest string
}

// Do carries out a command and returns the rollout as it then stands. A repeat
// changes nothing and is no error.
func (s *Service) Do(ctx context.Context, p access.Principal, id int64, c Command) (*rollout.Rollout, error) {
	cluster, err := s.ClusterOf(ctx, p, id)
	if err != nil {
		return nil, err
	}
	if err := s.permit(p, cluster, c.Verb); err != nil {
		return nil, err
	}
	command := rollout.Command{Verb: c.Verb, By: p.Actor, Digest: strings.TrimSpace(c.Digest)}
	if command.Reason, err = cleanReason(c.Reason); err != nil {
		return nil, err
	}
	if c.Verb == rollout.Approve && command.Digest == "" {
		return nil, refuse(ErrInvalid, "an approval must name the plan that was read; give the rollout's plan_digest")
	}
	var r *rollout.Rollout
	err = s.change(ctx, cluster, func(tx *store.Tx) (err error) {
		if r, err = tx.Rollout(ctx, id); err != nil {
			return err
		}
		return apply(ctx, tx, r, command)
	})
	if err != nil {
		return nil, err
	}
	return r, nil
}

// Refusals says, for each verb that p cannot use on the rollout now, why not. A
// verb that can be used has no entry.
func (s *Service) Refusals(ctx context.Context, p access.Principal, r *rollout.Rollout) (map[rollout.Verb]string, error) {
	refusals := map[rollout.Verb]string{}
	for _, verb := range verbs {
		if err := r.Allows(verb); err != nil {
			refusals[verb] = err.Error()
		} else if err := s.permit(p, r.Plan.Cluster, verb); err != nil {
			refusals[verb] = err.Error()
		}
	}
	if r.State != rollout.Approved || refusals[rollout.Pause] != "" {
		return refusals, nil
	}
	// Whether an approved plan can pause depends on what else its cluster runs.
	clusters, err := s.overview(ctx, []string{r.Plan.Cluster})
	if err != nil {
		return nil, err
	}
	trial := r.Clone()
	if other := clusters[0].Executing; other != nil && other.ID != r.ID {
		if _, err := trial.Apply(rollout.Command{Verb: rollout.Pause}, rollout.Cluster{Executing: other}, time.Now()); err != nil {
			refusals[rollout.Pause] = err.Error()
		}
	}
	return refusals, nil
}

func (s *Service) permit(p access.Principal, cluster string, verb rollout.Verb) error {
	if !slices.Contains(verbs, verb) {
		return refuse(ErrInvalid, "%.40q is not a command; use approve, reject, pause, resume or abort", verb)
	}
	if role := access.RoleFor(verb); !p.Can(role, cluster) {
		return forbidden(role, cluster, string(verb))
	}
	// Such a rollout would start unwatched, whenever the cluster came back.
	if (verb == rollout.Approve || verb == rollout.Resume) && !slices.Contains(s.clusters, cluster) {
		return refuse(ErrConflict, "cannot %s: cluster %s is no longer configured; add it to the configuration first", verb, cluster)
	}
	return nil
}

func forbidden(role access.Role, cluster, action string) error {
	return refuse(ErrForbidden, "you need the %s role in cluster %s to %s; ask someone who has it", role, cluster, action)
}

func apply(ctx context.Context, tx *store.Tx, r *rollout.Rollout, c rollout.Command) error {
	executing := r
	if !r.State.Executing() {
		var err error
		if executing, err = tx.Executing(ctx); err != nil {
			return err
		}
	}
	events, err := r.Apply(c, rollout.Cluster{Executing: executing}, time.Now().UTC().Truncate(time.Microsecond))
	if conflict, ok := errors.AsType[*rollout.ConflictError](err); ok {
		return &Error{Kind: ErrConflict, Message: conflict.Message}
	}
	if err != nil || len(events) == 0 {
		return err
	}
	// Approving the successor of a void rollout aborts that one.
	if executing != nil && executing != r {
		if err := tx.Save(ctx, executing); err != nil {
			return err
		}
	}
	if err := tx.Save(ctx, r); err != nil {
		return err
	}
	return tx.Append(ctx, events...)
}
