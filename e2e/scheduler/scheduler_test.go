package scheduler_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/noderoll/noderoll/e2e/lab/controlplane"
	"github.com/noderoll/noderoll/internal/kube"
	"github.com/noderoll/noderoll/internal/prereq"
)

const (
	// batchSize is the default number of cases, and the most on one control plane.
	batchSize = 720
	// eachWay is how many cases a feature must decide for a node, and against one.
	eachWay = 3
	// mostCareful is the share of verdicts in which placement may be too careful.
	mostCareful = 0.05
)

var (
	firstSeed = flag.Int("seed", 0, "the first seed")
	cases     = flag.Int("cases", batchSize, "how many seeds to try; a single one is printed")
)

func TestPlacementAgreesWithTheScheduler(t *testing.T) {
	t.Parallel()
	if err := controlplane.Installed(); err != nil {
		prereq.Missing(t, err.Error())
	}
	if *cases < 1 || *firstSeed < 0 {
		t.Fatal("-cases must be 1 or more, and -seed 0 or more")
	}
	scenes := make([]*scene, *cases)
	for i := range scenes {
		scenes[i] = newScene(*firstSeed + i)
	}
	total := tally{decided: map[string]ways{}}
	for batch := range slices.Chunk(scenes, batchSize) {
		ours, theirs := askBoth(t, batch)
		for i, s := range batch {
			total.add(t, s, ours[i], theirs[i])
		}
	}
	t.Logf("%d cases, %d of them moves from a cordoned node: %s", *cases, total.moves, total.cases)
	t.Logf("%d verdicts on single nodes: %s", total.nodes.all, total.nodes)
	if *cases >= batchSize {
		total.checkShares(t)
	}
}

func askBoth(t *testing.T, scenes []*scene) (ours, theirs []verdict) {
	plane, err := controlplane.StartStill(t.Context())
	must(t, err)
	defer func() { must(t, plane.Stop()) }()
	admin := plane.Config(controlplane.Admin)
	admin.WarningHandler = rest.NoWarnings{}
	c := cluster{plane.Client, dynamic.NewForConfigOrDie(admin)}
	must(t, c.createNamespaces(t.Context()))

	forEach(t, scenes, c.build)
	source, err := kube.Kubeconfig(plane.Kubeconfig(controlplane.Noderoll), controlplane.Context)
	must(t, err)
	snapshot, err := kube.New(source, slog.New(slog.DiscardHandler)).ReadOnce(patiently(t))
	must(t, err)
	for _, s := range scenes {
		ours = append(ours, askPlacement(t, snapshot, s))
	}
	forEach(t, scenes, c.evict)
	return ours, askScheduler(t, plane, scenes)
}

func forEach(t *testing.T, scenes []*scene, do func(context.Context, *scene) error) {
	group, ctx := errgroup.WithContext(patiently(t))
	group.SetLimit(16)
	for _, s := range scenes {
		group.Go(func() error {
			if err := do(ctx, s); err != nil {
				return fmt.Errorf("%s: %w", s, err)
			}
			return nil
		})
	}
	must(t, group.Wait())
}

// score counts verdicts: those that are the scheduler's yes, and placement's errors.
type score struct{ all, yes, unsafe, careful int }

func (s *score) add(ours, theirs bool) {
	s.all++
	s.yes += count(theirs)
	s.unsafe += count(ours && !theirs)
	s.careful += count(theirs && !ours)
}

func (s score) carefulShare() float64 { return float64(s.careful) / float64(s.all) }

func (s score) String() string {
	return fmt.Sprintf("the scheduler said yes to %d; placement was unsafe in %d and too careful in %d (%.1f%%)", s.yes, s.unsafe, s.careful, 100*s.carefulShare())
}

// ways counts the cases in which the scheduler took some open node, and refused one.
type ways struct{ took, refused int }

type tally struct {
	cases, nodes score
	moves        int
	// decided counts only the cases with a single feature.
	decided map[string]ways
}

func (total *tally) add(t *testing.T, s *scene, ours, theirs verdict) {
	before := total.nodes
	total.moves += count(s.old != nil)
	total.cases.add(len(ours.nodes) > 0, len(theirs.nodes) > 0)
	for _, n := range s.nodes {
		// Both refuse the cordoned node as a rule, which would only pad the count.
		if we, they := slices.Contains(ours.nodes, n.Name), slices.Contains(theirs.nodes, n.Name); n != s.old || we || they {
			total.nodes.add(we, they)
		}
	}
	if len(s.features) == 1 {
		taken := func(n *corev1.Node) bool { return slices.Contains(theirs.nodes, n.Name) }
		w := total.decided[s.features[0].name]
		w.took += count(slices.ContainsFunc(s.open, taken))
		w.refused += count(slices.ContainsFunc(s.open, func(n *corev1.Node) bool { return !taken(n) }))
		total.decided[s.features[0].name] = w
	}

	report := fmt.Sprintf("%s\nplacement: %v %s\nscheduler: %v %s\nreplay: make test ARGS='-v ./e2e/scheduler -seed=%d -cases=1'",
		s, ours.nodes, ours.why, theirs.nodes, theirs.why, s.seed)
	switch {
	case total.nodes.unsafe > before.unsafe:
		t.Errorf("UNSAFE: %s", report)
	case total.nodes.careful > before.careful && !slices.ContainsFunc(s.features, func(f feature) bool { return f.wary }):
		t.Errorf("too careful, and not by design: %s", report)
	case *cases == 1:
		t.Log(report)
	}
	if *cases == 1 {
		for _, o := range append(s.objects, s.probe) {
			text, err := json.Marshal(o)
			must(t, err)
			t.Logf("%T %s", o, text)
		}
	}
}

func (total *tally) checkShares(t *testing.T) {
	if max(total.cases.carefulShare(), total.nodes.carefulShare()) > mostCareful {
		t.Errorf("placement is too careful in more than %.0f%% of the verdicts", 100*mostCareful)
	}
	all := slices.Concat(families...)
	for _, f := range all {
		if w := total.decided[f.name]; min(w.took, w.refused) < eachWay {
			t.Errorf("%s: the scheduler took a node in %d cases and refused one in %d; make the feature do each in %d", f.name, w.took, w.refused, eachWay)
		}
	}
	t.Logf("%d features", len(all))
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// patiently only has to catch a hang.
func patiently(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	t.Cleanup(cancel)
	return ctx
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
