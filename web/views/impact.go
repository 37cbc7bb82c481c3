package views

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/noderoll/noderoll/internal/rollout"
)

// blockedPodsStay qualifies the downtime, which is forecast for blocked nodes too.
const blockedPodsStay = "A replica on a blocked node stays up, and moves only if that node's blockers clear or are overridden."

// down lists the workloads that have no replica up while they move, as far as the
// impact names them, and counts them all.
func down(impact rollout.Impact) (names []string, total int) {
	for _, w := range impact.Workloads {
		if w.Downtime {
			names = append(names, workloadName(w.Workload))
		}
	}
	return names, max(len(names), impact.Down)
}

// Risk says what data an override of a node's blocker would lose, or returns "".
func Risk(blocker rollout.Obstacle, node string) string {
	if blocker.Code != "local_volume" && blocker.Code != "empty_dir" {
		return ""
	}
	return fmt.Sprintf("Data of %s is at risk on node %s. The node is blocked, so it is lost only if someone overrides that.", blocker.Subject, node)
}

func dataAtRisk(r *rollout.Rollout) []string {
	var risks []string
	for i := range r.Nodes {
		n := &r.Nodes[i]
		for _, b := range n.Blockers {
			if risk := Risk(b.Obstacle, n.Label()); risk != "" && n.Skip == nil {
				risks = append(risks, risk)
			}
		}
	}
	return risks
}

// Unlisted counts what is missing from an impact's lists, in a sentence, or returns "".
func Unlisted(impact rollout.Impact) string {
	names, total := down(impact)
	var missing []string
	if more := total - len(names); more > 0 {
		missing = append(missing, rollout.Count(more, "more workload")+" with downtime")
	}
	if more := impact.Warned - len(impact.Warnings); more > 0 {
		missing = append(missing, rollout.Count(more, "more warning"))
	}
	if missing == nil {
		return ""
	}
	return "Too many to list: " + some(missing) + "."
}

// harm is one row of a plan's downtime and warnings.
type harm struct {
	consequence
	// subject starts the row in bold. code is that of a warning.
	subject, code string
}

var notAssessed = consequence{active, "clock", "Not known until the next scan has assessed this plan."}

// assessed keeps the zeros of a plan that has just been edited from passing for good news.
func (v Rollout) assessed(figure string) string {
	if v.Unassessed {
		return "–"
	}
	return figure
}

// harms puts downtime first, then the loss of data.
func (v Rollout) harms() []harm {
	if v.Unassessed {
		return []harm{{consequence: notAssessed}}
	}
	var all []harm
	names, _ := down(v.Impact)
	for _, name := range names {
		all = append(all, harm{consequence{warn, "alert", "has one replica, and is down while it moves."}, name, ""})
	}
	if len(names) == 0 {
		all = append(all, harm{consequence: consequence{good, "check", "No workload is expected to go down."}})
	} else if v.Tally().Blocked > 0 {
		all = append(all, harm{consequence: plainly(blockedPodsStay)})
	}
	var others []harm
	for _, w := range v.Impact.Warnings {
		if w.Code == "data_loss" {
			all = append(all, harm{consequence{warn, "alert", w.Message}, "", w.Code})
		} else {
			others = append(others, harm{consequence{warn, "info", w.Message}, "", w.Code})
		}
	}
	for _, risk := range dataAtRisk(v.Rollout) {
		all = append(all, harm{consequence: consequence{warn, "alert", risk}})
	}
	return slices.Concat(all, others)
}

func (v Rollout) moving() int { return cmp.Or(v.Impact.Moving, len(v.Impact.Workloads)) }

// warnings are the harms that stay on show once a rollout has started.
func (v Rollout) warnings() []harm {
	return slices.DeleteFunc(v.harms(), func(h harm) bool { return h.code == "" })
}
