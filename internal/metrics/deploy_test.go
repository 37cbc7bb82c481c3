package metrics_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/noderoll/noderoll/internal/prereq"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

const (
	alertsFile     = "../../deploy/prometheus-alerts.yaml"
	alertTestsFile = "../../deploy/prometheus-alerts.test.yaml"
	dashboardFile  = "../../deploy/grafana-dashboard.json"
	docsFile       = "../../docs/monitoring.md"
)

// query is an expression, and the text that is filled in from its results.
type query struct{ name, expr, template string }

func read(path string) string { return string(must(os.ReadFile(path))) }

func alerts() (all []query) {
	var file struct {
		Groups []struct {
			Rules []struct {
				Alert, Expr string
				Annotations struct{ Summary, Description string }
			}
		}
	}
	for _, rule := range must(&file, yaml.Unmarshal([]byte(read(alertsFile)), &file)).Groups[0].Rules {
		all = append(all, query{rule.Alert, rule.Expr, rule.Annotations.Summary + rule.Annotations.Description})
	}
	return all
}

func panels() (all []query) {
	var file struct {
		Templating struct {
			List []struct{ Name, Type, Query string }
		}
		Panels []struct {
			Title   string
			Targets []struct{ Expr, LegendFormat string }
		}
	}
	for _, panel := range must(&file, json.Unmarshal([]byte(read(dashboardFile)), &file)).Panels {
		for _, target := range panel.Targets {
			all = append(all, query{panel.Title, target.Expr, target.LegendFormat})
		}
	}
	for _, variable := range file.Templating.List {
		if variable.Type == "query" {
			all = append(all, query{variable.Name, labelValues.ReplaceAllString(variable.Query, "count by ($2) ($1)"), ""})
		}
	}
	return all
}

var (
	labelValues = regexp.MustCompile(`^label_values\((\w+), (\w+)\)$`)
	selector    = regexp.MustCompile(`\b((?:noderoll|go|process)_\w+)(\{[^}]*\})?`)
	matcher     = regexp.MustCompile(`(\w+)[=!]~?"([^"]*)"`)
	grouping    = regexp.MustCompile(`\b(?:by|on|without|ignoring) ?\(([^)]*)\)`)
	placeholder = regexp.MustCompile(`\{\{ ?(?:\$labels\.)?(\w+)`)
	word        = regexp.MustCompile(`\w+`)
	metricRow   = regexp.MustCompile("(?m)^\\| `(noderoll_\\w+)` \\|([^|]*)\\|(.*)")
	quoted      = regexp.MustCompile("`(\\w+)`")
)

// exported has the values of each label of each name.
type exported map[string]map[string][]string

func exportedBy(r replica) exported {
	all := exported{}
	for series := range r.scrape() {
		name, labels, _ := strings.Cut(series, "{")
		if all[name] == nil {
			all[name] = map[string][]string{}
		}
		for _, pair := range matcher.FindAllStringSubmatch(labels, -1) {
			all[name][pair[1]] = append(all[name][pair[1]], pair[2])
		}
	}
	return all
}

// faultsOf lists what a query names and is not exported.
func (e exported) faultsOf(q query) (faults []string) {
	selectors, labels := selector.FindAllStringSubmatch(q.expr, -1), []string{"job", "instance"}
	if len(selectors) == 0 {
		return []string{"no metric"}
	}
	for _, s := range selectors {
		if e[s[1]] == nil {
			faults = append(faults, s[1])
		}
		labels = slices.AppendSeq(labels, maps.Keys(e[s[1]]))
		for _, m := range matcher.FindAllStringSubmatch(s[2], -1) {
			for value := range strings.SplitSeq(strings.ReplaceAll(m[2], "$cluster", "prod"), "|") {
				if !slices.Contains(e[s[1]][m[1]], value) {
					faults = append(faults, m[1]+"="+value)
				}
			}
		}
	}
	for _, use := range slices.Concat(grouping.FindAllStringSubmatch(q.expr, -1), placeholder.FindAllStringSubmatch(q.template, -1)) {
		faults = append(faults, slices.DeleteFunc(word.FindAllString(use[1], -1), func(label string) bool { return slices.Contains(labels, label) })...)
	}
	return faults
}

func TestAlertsDashboardAndDocsNameWhatIsExported(t *testing.T) {
	t.Parallel()
	r := newReplica(t, storetest.New(t))
	r.makeBusy()
	all := exportedBy(r)

	wrong := query{expr: `max by (zone) (noderoll_frozen{cluster="mars"}) + noderoll_thawed`, template: "{{ $labels.node }}"}
	if got := all.faultsOf(wrong); !slices.Equal(got, []string{"cluster=mars", "noderoll_thawed", "zone", "node"}) {
		t.Fatalf("the check finds only %v", got)
	}
	for _, q := range slices.Concat(alerts(), panels()) {
		if faults := all.faultsOf(q); len(faults) > 0 {
			t.Errorf("%s names what is not exported: %v", q.name, faults)
		}
	}

	var documented []string
	for _, row := range metricRow.FindAllStringSubmatch(read(docsFile), -1) {
		labels := all[row[1]]
		if labels == nil {
			labels = all[row[1]+"_sum"]
		}
		if got := slices.Sorted(maps.Keys(labels)); labels == nil || !slices.Equal(got, slices.Sorted(slices.Values(word.FindAllString(row[2], -1)))) {
			t.Errorf("the docs give %s the labels%s, and it has %v (exported: %t)", row[1], row[2], got, labels != nil)
		}
		for _, value := range quoted.FindAllStringSubmatch(row[3], -1) {
			if !slices.Contains(slices.Concat(slices.Collect(maps.Values(labels))...), value[1]) {
				t.Errorf("no label of %s has the documented value %s", row[1], value[1])
			}
		}
		documented = append(documented, row[1])
	}
	for _, name := range regexp.MustCompile(`# TYPE (noderoll_\w+)`).FindAllStringSubmatch(r.text(), -1) {
		if !slices.Contains(documented, name[1]) {
			t.Errorf("%s is not in the docs", name[1])
		}
	}
}

func TestEveryAlertIsTestedAndDocumented(t *testing.T) {
	t.Parallel()
	var want []string
	for _, alert := range alerts() {
		want = append(want, alert.name)
	}
	for path, mention := range map[string]string{alertTestsFile: `expr: \*(\w+)`, docsFile: "`(Noderoll\\w+)`"} {
		var got []string
		for _, match := range regexp.MustCompile(mention).FindAllStringSubmatch(read(path), -1) {
			got = append(got, match[1])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s has %v, want %v", path, got, want)
		}
	}
}

func promtool(t *testing.T, input string, args ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), prereq.Program(t, "run .ci/install promtool", "promtool"), args...)
	command.Stdin = strings.NewReader(input)
	if output, err := command.CombinedOutput(); err != nil {
		t.Errorf("promtool %v: %v\n%s", args, err, output)
	}
}

func TestAlertsFireAndStayQuiet(t *testing.T) {
	t.Parallel()
	promtool(t, "", "check", "rules", alertsFile)
	promtool(t, "", "test", "rules", alertTestsFile)
}

func TestTheDashboardsQueriesParse(t *testing.T) {
	t.Parallel()
	rules, variables := "groups:\n- name: dashboard\n  rules:\n", strings.NewReplacer("$__rate_interval", "1m", "$__range", "1h", "$cluster", "prod")
	for i, q := range panels() {
		rules += fmt.Sprintf("  - {record: query%d, expr: %q}\n", i, variables.Replace(q.expr))
	}
	path := filepath.Join(t.TempDir(), "rules.yaml")
	promtool(t, "", "check", "rules", must(path, os.WriteFile(path, []byte(rules), 0o600)))
}

func TestTheMetricsFollowPrometheussConventions(t *testing.T) {
	t.Parallel()
	r := newReplica(t, storetest.New(t))
	r.makeBusy()
	promtool(t, r.text(), "check", "metrics")
}
