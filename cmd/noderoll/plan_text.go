package main

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/web/views"
)

// page collects indented lines. Neighbouring lines of several cells align.
type page struct{ strings.Builder }

// line keeps names from AWS and Kubernetes from acting on the terminal.
func (p *page) line(depth int, cells ...string) {
	for i, cell := range cells {
		cells[i] = strings.Map(func(r rune) rune {
			if unicode.IsControl(r) {
				return ' '
			}
			return r
		}, cell)
	}
	p.WriteString(strings.Repeat("  ", depth) + strings.Join(cells, "\t") + "\n")
}

func (p *page) heading(text string) {
	p.line(0)
	p.line(1, text)
}

func writeText(w io.Writer, previews []preview) error {
	var out page
	for i, p := range previews {
		if i > 0 {
			out.line(0)
		}
		out.cluster(p)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	_, err := io.WriteString(table, out.String())
	return cmp.Or(err, table.Flush())
}

func (p *page) cluster(c preview) {
	switch {
	case c.Error != "":
		p.line(0, c.Cluster+": could not be read: "+c.Error)
	case len(c.Groups) == 0:
		p.line(0, c.Cluster+": "+c.Notice)
		return
	case c.Plan == nil:
		p.line(0, c.Cluster+": nothing to replace")
	default:
		p.line(0, fmt.Sprintf("%s: replace %s in %s", c.Cluster, rollout.Count(c.Plan.NodeCount(), "node"), rollout.Count(len(c.Plan.Groups), "group")))
		p.outlook(c)
		p.line(1, "Digest "+c.Digest)
		p.consequences(c)
		p.workloads(c.Forecast.Impact)
		p.policy(c.Plan.Policy)
	}
	if c.Notice != "" {
		p.heading("Notice: " + c.Notice)
	}
	p.groups(c)
}

func (p *page) consequences(c preview) {
	var lines []string
	for _, b := range c.Blockers {
		lines = append(lines, cmp.Or(b.Node, b.InstanceID)+": "+b.Message)
		if b.Foreseen {
			lines = append(lines, "  Foreseen by the rehearsal, once the node is in flight.")
		}
		if b.Override.Lift != "" {
			lines = append(lines, "  Can be overridden once the plan is approved. "+b.Override.Effect)
		}
	}
	if len(c.Blockers) > 0 {
		lines = append(lines, fmt.Sprintf("Pods on a blocked node move only if its blockers clear or are overridden. Deadline %s after the start.", c.Plan.Policy.BlockedTimeout))
	}
	for _, w := range c.Forecast.Workloads {
		if w.Downtime {
			lines = append(lines, fmt.Sprintf("%s has one replica, and is down while it moves.", w.Workload))
		}
	}
	for _, w := range c.Forecast.Warnings {
		lines = append(lines, w.Message)
	}
	lines = append(lines, views.DataAtRisk(c.draft)...)
	if unlisted := views.Unlisted(c.Forecast.Impact); unlisted != "" {
		lines = append(lines, unlisted)
	}
	if len(lines) > 0 {
		p.heading("Before approving")
	}
	for _, line := range lines {
		p.line(2, line)
	}
}

func (p *page) policy(policy rollout.Policy) {
	p.heading("Policy")
	for _, term := range views.Terms(policy) {
		p.line(2, term.Name, term.Text)
	}
}

func (p *page) groups(c preview) {
	for _, g := range c.Groups {
		counts := fmt.Sprintf("Group %s: %d outdated, %d current", g.Name, g.Outdated, g.Current)
		if g.Unknown > 0 {
			counts += ", " + strconv.Itoa(g.Unknown) + " unknown"
		}
		p.heading(counts)
		if why := cmp.Or(g.NotPlanned, g.TargetError); why != "" {
			p.line(2, "Not planned: "+why)
		}
		if c.Plan != nil && c.Plan.Group(g.Name) != nil {
			p.groupPlan(c.Plan.Group(g.Name))
			p.groupForecast(g.Name, c.rehearsal)
		}
	}
}

func (p *page) groupPlan(g *rollout.GroupPlan) {
	p.line(2, fmt.Sprintf("To %s: a canary, then %d at a time", g.Target, g.Window))
	p.line(2, "INSTANCE", "NODE", "ZONE", "REASON")
	for _, n := range g.Nodes {
		p.line(2, n.InstanceID, cmp.Or(n.Name, "-"), n.Zone, n.Reason)
	}
}
