// Package controlplane runs a real Kubernetes control plane on loopback, from
// the programs on PATH, with no containers and no kubelets.
package controlplane

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/noderoll/noderoll/e2e/lab/child"
)

// startTimeout only has to catch a hang.
const startTimeout = 3 * time.Minute

// Installed returns an error that says how to get the programs, if one is missing.
func Installed() error {
	for _, name := range []string{"etcd", "kube-apiserver", "kube-scheduler", "kube-controller-manager"} {
		if _, err := exec.LookPath(name); err != nil {
			return fmt.Errorf("%s is not on PATH; make test and make lab install it, or get conda-forge's kubernetes-server and etcd", name)
		}
	}
	return nil
}

// Plane is a running control plane.
type Plane struct {
	URL string
	// CA is the PEM certificate that the API server's is signed with.
	CA []byte
	// Client has every right.
	Client kubernetes.Interface
	// APIServer is exposed so that a test can kill or freeze it.
	APIServer *child.Process

	folder    *child.Folder
	tokens    map[User]string
	apiArgs   []string
	processes []*child.Process
}

// Start returns once the controllers run. If tokenWebhook is not empty, the API
// server asks that URL about bearer tokens that it does not know.
func Start(ctx context.Context, tokenWebhook string) (*Plane, error) {
	return launch(ctx, func(ctx context.Context, p *Plane) error {
		if err := p.startAPI(ctx, tokenWebhook, "ServiceAccount"); err != nil {
			return err
		}
		return p.startControllers(ctx)
	})
}

// StartStill starts only the API server, without the admission plugins that need
// a controller or another object. Objects then stay as a test has written them.
func StartStill(ctx context.Context) (*Plane, error) {
	return launch(ctx, func(ctx context.Context, p *Plane) error {
		return p.startAPI(ctx, "", "ServiceAccount,TaintNodesByCondition,StorageObjectInUseProtection,Priority,RuntimeClass")
	})
}

func launch(ctx context.Context, start func(context.Context, *Plane) error) (*Plane, error) {
	if err := Installed(); err != nil {
		return nil, err
	}
	folder, err := child.NewFolder()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	p := &Plane{folder: folder}
	if err := start(ctx, p); err != nil {
		return nil, errors.Join(err, p.Stop())
	}
	return p, nil
}

// Stop kills the programs and removes their data. Call it once.
func (p *Plane) Stop() error {
	for _, process := range slices.Backward(p.processes) {
		process.Kill()
	}
	return p.folder.Remove()
}

func (p *Plane) startAPI(ctx context.Context, tokenWebhook, pluginsOff string) error {
	etcd, err := p.startEtcd()
	if err != nil {
		return err
	}
	port, err := child.FreePort()
	if err != nil {
		return err
	}
	p.URL = "https://127.0.0.1:" + strconv.Itoa(port)
	credentials, err := p.writeCredentials(tokenWebhook)
	if err != nil {
		return err
	}
	auditing, err := p.writeAuditPolicy()
	if err != nil {
		return err
	}
	p.apiArgs = slices.Concat(credentials, auditing, []string{
		"--etcd-servers=" + etcd, "--secure-port=" + strconv.Itoa(port),
		"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none",
		"--service-cluster-ip-range=10.96.0.0/24", "--authorization-mode=RBAC", "--disable-admission-plugins=" + pluginsOff,
	})
	if p.Client, err = kubernetes.NewForConfig(p.Config(Admin)); err != nil {
		return err
	}
	if err := p.StartAPIServer(ctx); err != nil {
		return err
	}
	return p.Grant(ctx, Noderoll, Rights())
}

func (p *Plane) startEtcd() (url string, err error) {
	var urls [2]string
	for i := range urls {
		port, err := child.FreePort()
		if err != nil {
			return "", err
		}
		urls[i] = "http://127.0.0.1:" + strconv.Itoa(port)
	}
	clients, peers := urls[0], urls[1]
	_, err = p.run("etcd", "--data-dir="+p.path("etcd"), "--unsafe-no-fsync",
		"--listen-client-urls="+clients, "--advertise-client-urls="+clients,
		"--listen-peer-urls="+peers, "--initial-advertise-peer-urls="+peers, "--initial-cluster=default="+peers)
	return clients, err
}

// StartAPIServer starts the API server, again if a test has killed it.
func (p *Plane) StartAPIServer(ctx context.Context) (err error) {
	if p.APIServer, err = p.run("kube-apiserver", p.apiArgs...); err != nil {
		return err
	}
	return p.APIServer.Await(ctx, func() error {
		return p.Client.CoreV1().RESTClient().Get().AbsPath("/readyz").MaxRetries(0).Do(ctx).Error()
	})
}

func (p *Plane) startControllers(ctx context.Context) error {
	common := []string{"--kubeconfig=" + p.Kubeconfig(Admin), "--leader-elect=false", "--secure-port=0", "--kube-api-qps=500", "--kube-api-burst=500"}
	if _, err := p.run("kube-scheduler", common...); err != nil {
		return err
	}
	// The long grace period spares stand-ins for kubelets their heartbeats.
	manager, err := p.run("kube-controller-manager", append(common, "--node-monitor-grace-period=2h")...)
	if err != nil {
		return err
	}
	return manager.Await(ctx, func() error {
		_, err := p.Client.CoreV1().ServiceAccounts(metav1.NamespaceDefault).Get(ctx, "default", metav1.GetOptions{})
		return err
	})
}

// StartScheduler adds the scheduler to a plane from StartStill. Settings are
// top-level keys of a KubeSchedulerConfiguration, in YAML.
func (p *Plane) StartScheduler(settings string) (*child.Process, error) {
	config := fmt.Sprintf(`apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
leaderElection: {leaderElect: false}
clientConnection: {kubeconfig: %q, qps: 500, burst: 500}
%s`, p.Kubeconfig(Admin), settings)
	if err := os.WriteFile(p.path("scheduler.yaml"), []byte(config), 0o600); err != nil {
		return nil, err
	}
	return p.run("kube-scheduler", "--config="+p.path("scheduler.yaml"), "--secure-port=0")
}

func (p *Plane) run(name string, args ...string) (*child.Process, error) {
	program, err := exec.LookPath(name)
	if err != nil {
		return nil, err
	}
	process, err := child.Start(p.path(name+".log"), []string{"GOGC=" + os.Getenv("GOGC")}, program, args...)
	if err != nil {
		return nil, err
	}
	p.processes = append(p.processes, process)
	return process, nil
}

func (p *Plane) path(name string) string { return filepath.Join(p.folder.Path, name) }
