package e2e

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/noderoll/noderoll/e2e/lab"
	"github.com/noderoll/noderoll/e2e/lab/child"
	"github.com/noderoll/noderoll/internal/pgtest"
)

// sideBySide is the default of -parallel. The tests mostly wait, so it does not
// follow the number of cores. Each of them needs a control plane of its own.
const sideBySide = "7"

var (
	binary func() (string, error)
	planes planePool
)

func TestMain(m *testing.M) {
	folder, err := child.NewFolder()
	if err := errors.Join(err, flag.Set("test.parallel", sideBySide)); err != nil {
		panic(err)
	}
	binary = sync.OnceValues(func() (string, error) { return lab.Build(context.Background(), folder.Path) })
	code := pgtest.Main(m)
	if err := errors.Join(planes.stop(), folder.Remove()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

// planePool holds the control planes that no test is using.
type planePool struct {
	mu   sync.Mutex
	idle []*lab.Plane
}

// lend gives a test an empty control plane to itself.
func (p *planePool) lend(t testing.TB) *lab.Plane {
	t.Helper()
	plane := p.take()
	if plane == nil {
		var err error
		if plane, err = lab.StartPlane(context.Background()); err != nil {
			t.Fatal(err)
		}
	}
	server := plane.APIServer
	t.Cleanup(func() {
		// Controllers that have lost their API server are slow to find it again, and a
		// benchmark's objects take longer to remove than a plane to start.
		_, benchmark := t.(*testing.B)
		if err := p.takeBack(plane, !benchmark && !t.Failed() && plane.APIServer == server); err != nil {
			t.Error(err)
		}
	})
	return plane
}

func (p *planePool) take() (plane *lab.Plane) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) > 0 {
		plane, p.idle = p.idle[0], p.idle[1:]
	}
	return plane
}

func (p *planePool) takeBack(plane *lab.Plane, sound bool) error {
	if !sound {
		return plane.Stop()
	}
	if err := plane.Wipe(context.Background()); err != nil {
		return errors.Join(err, plane.Stop())
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, plane)
	return nil
}

func (p *planePool) stop() (err error) {
	for _, plane := range p.idle {
		err = errors.Join(err, plane.Stop())
	}
	return err
}
