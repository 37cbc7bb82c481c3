package audit_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/audit"
)

// A webhook's filter cannot name an action that the list lacks.
func TestEveryActionInTheSourceIsListed(t *testing.T) {
	t.Parallel()
	var source strings.Builder
	for _, folder := range []string{"rollout", "service", "worker"} {
		files, _ := filepath.Glob(filepath.Join("..", folder, "*.go"))
		for _, file := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			source.Write(text)
		}
	}
	for spelling, action := range map[string]string{
		`(?:Action: |Action, event.Message[\w., ]* = |action, message = |p\.log\(|r\.event\([^"\n]*)"(\w+\.\w+)"`: "$1",
		`logNode\([\w.]+, "(\w+)"`:                      "node.$1",
		`\bStep += "(\w+)"`:                             "node.$1",
		`\bState += "(\w+)"`:                            "rollout.$1",
		`\bKind += "(\w+\.\w+)"`:                        "$1.intent",
		`\bVerb += "(\w+)"`:                             "refused.$1",
		`(?:\baction: |attemptIn\(p, cluster, )"(\w+)"`: "refused.$1",
	} {
		form := regexp.MustCompile(spelling)
		found := form.FindAllString(source.String(), -1)
		if len(found) == 0 {
			t.Errorf("the source no longer has %s", spelling)
		}
		for _, text := range found {
			if name := form.ReplaceAllString(text, action); !slices.Contains(audit.Actions(), name) {
				t.Errorf("add %s to actions.go and to docs/webhooks.md", name)
			}
		}
	}
}

func TestPatternsMatchWholeParts(t *testing.T) {
	t.Parallel()
	for pattern, want := range map[audit.Pattern]bool{
		"*": true, "pod": true, "pod.*": true, "pod.evict": true, "pod.evict.*": true, "pod.evict.done": true,
		"": false, "po": false, "pod.": false, "pod.ev*": false, "*.done": false, "pod.evict.done.twice": false, "Pod": false,
	} {
		if pattern.Matches("pod.evict.done") != want {
			t.Errorf("%q should match: %t", pattern, want)
		}
	}
}
