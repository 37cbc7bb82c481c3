package e2e

import (
	"context"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/noderoll/noderoll/e2e/lab"
	"github.com/noderoll/noderoll/e2e/lab/child"
	"github.com/noderoll/noderoll/e2e/lab/controlplane"
	"github.com/noderoll/noderoll/e2e/referee"
	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/prereq"
	"github.com/noderoll/noderoll/internal/sim"
)

const (
	beat = 200 * time.Millisecond
	// patience only has to catch a hang.
	patience = 3 * time.Minute
)

var binary func() (string, error)

func TestMain(m *testing.M) {
	folder, err := child.NewFolder()
	if err != nil {
		panic(err)
	}
	binary = sync.OnceValues(func() (string, error) { return lab.Build(context.Background(), folder.Path) })
	code := pgtest.Main(m)
	if err := folder.Remove(); err != nil {
		panic(err)
	}
	os.Exit(code)
}

// stage is one test's own lab, database and noderoll.
type stage struct {
	*testing.T
	lab      *lab.Lab
	noderoll *lab.Noderoll
	referee  *referee.Referee
	// old are the instances at the start.
	old   []sim.Instance
	token string
}

func newStage(t *testing.T) *stage {
	t.Parallel()
	if err := controlplane.Installed(); err != nil {
		prereq.Missing(t, err.Error())
	}
	pgtest.Require(t)
	s := &stage{T: t}
	var err error
	s.lab, err = lab.Start(t.Context(), beat)
	s.must(err)
	t.Cleanup(func() { s.must(s.lab.Stop()) })
	s.old = s.lab.Cloud.Instances()
	return s
}

// serve starts the referee, and then noderoll.
func (s *stage) serve(clusters ...string) {
	s.Helper()
	program, err := binary()
	s.must(err)
	s.referee, err = referee.Start(s.Context(), s.lab.Client, s.lab.Cloud, lab.Group)
	s.must(err)
	s.noderoll, err = s.lab.Serve(s.Context(), program, pgtest.URL(s), clusters...)
	s.must(err)
	s.Cleanup(func() {
		if s.Failed() {
			s.Logf("the end of noderoll's log:\n%s", s.noderoll.Tail(150))
		}
	})
	s.createToken()
}

// wantNoFouls asks the referee, once the group and the workloads have settled.
func (s *stage) wantNoFouls(declared referee.Declared) {
	s.Helper()
	s.must(s.lab.AwaitHealthy(s.Context()))
	s.until("the ended instances are gone", func() bool {
		return !slices.ContainsFunc(s.lab.Cloud.Instances(), func(i sim.Instance) bool { return i.Lifecycle.Leaving() })
	})
	// Time for anything that noderoll should not do any more.
	s.awaitPasses()
	fouls, err := s.referee.Verdict(s.Context(), declared)
	s.must(err)
	for _, foul := range fouls {
		s.Errorf("the referee calls: %s", foul)
	}
	for _, harm := range s.lab.Cloud.Harms() {
		s.Errorf("the model of AWS reports: %s", harm)
	}
}

// awaitPasses waits until noderoll has looked at the world several more times, so
// that "nothing happened" means that it chose to do nothing.
func (s *stage) awaitPasses() {
	s.Helper()
	// Each read of the lab's group, and of no other, looks up its launch template.
	reads := func() int { return len(s.lab.AWS.Requests("DescribeLaunchTemplateVersions")) }
	goal := reads() + 3
	s.until("noderoll has read AWS again", func() bool { return reads() >= goal })
}

func (s *stage) until(what string, done func() bool) {
	s.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("waited %s in vain until %s", patience, what)
		}
	}
}

func (s *stage) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}
