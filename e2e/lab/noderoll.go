package lab

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/noderoll/noderoll/e2e/lab/awsserver"
	"github.com/noderoll/noderoll/e2e/lab/child"
	"github.com/noderoll/noderoll/e2e/lab/controlplane"
)

// Build compiles noderoll into dir and returns its path. The working directory
// must be inside the module.
func Build(ctx context.Context, dir string) (string, error) {
	binary := filepath.Join(dir, "noderoll")
	output, err := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-o", binary, "github.com/noderoll/noderoll/cmd/noderoll").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("build noderoll: %w\n%s", err, output)
	}
	return binary, nil
}

// ByKubeconfig is the entry of the configuration's clusters list that reaches the
// lab through a kubeconfig.
func (l *Lab) ByKubeconfig() string {
	return fmt.Sprintf("{name: %s, kubernetes: {kubeconfig: %q, context: %s}}", Cluster, l.Kubeconfig(controlplane.Noderoll), controlplane.Context)
}

// ByEKSName is the entry that reaches the lab as an EKS cluster.
const ByEKSName = "{name: " + Cluster + ", kubernetes: {eks: " + Cluster + "}}"

// Noderoll is the real program, set up for a lab.
type Noderoll struct {
	// Process is the latest `noderoll serve`.
	*child.Process
	URL string
	// Log is the file that holds the output of every `noderoll serve`.
	Log string

	binary string
	env    []string
}

// Serve runs `noderoll serve` until the lab stops. Each of clusters is an entry of
// the configuration's list, in YAML on one line. Nothing of this process's
// environment reaches it, so it cannot find a real account or cluster.
func (l *Lab) Serve(ctx context.Context, binary, databaseURL string, clusters ...string) (*Noderoll, error) {
	folder, err := child.NewFolder()
	if err != nil {
		return nil, err
	}
	l.cleanups = append(l.cleanups, folder.Remove)
	port, err := child.FreePort()
	if err != nil {
		return nil, err
	}
	address, config := "127.0.0.1:"+strconv.Itoa(port), filepath.Join(folder.Path, "noderoll.yaml")
	n := &Noderoll{URL: "http://" + address, Log: filepath.Join(folder.Path, "noderoll.log"), binary: binary}
	n.env = append(awsserver.Env(l.AWSURL), "AWS_REGION="+Region, "HOME="+folder.Path, "EXECUTION_INTERVAL=1",
		"NODEROLL_CONFIG="+config, "NODEROLL_LISTEN="+address, "NODEROLL_DATABASE_URL="+databaseURL)
	if err := os.WriteFile(config, l.configuration(n.URL, clusters), 0o600); err != nil {
		return nil, err
	}
	l.onStop(func() {
		if n.Process != nil {
			n.Kill()
		}
	})
	return n, n.Start(ctx)
}

func (l *Lab) configuration(publicURL string, clusters []string) []byte {
	return fmt.Appendf(nil, `public_url: %s
oidc:
  issuer: %s
  client_id: %q
  client_secret: %q
  scopes: [openid, email, profile, groups]
  roles:
    - {role: approver, groups: [%s]}
clusters:
  - %s
`, publicURL, l.oidc.Issuer(), l.oidc.ClientID, l.oidc.ClientSecret, approverGroup, strings.Join(clusters, "\n  - "))
}

// Start runs `noderoll serve`, again if it was killed, and waits until it is ready.
func (n *Noderoll) Start(ctx context.Context) (err error) {
	if n.Process, err = child.Start(n.Log, n.env, n.binary, "serve"); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, n.URL+"/readyz", nil)
	if err != nil {
		return err
	}
	return n.Await(ctx, func() error {
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return err
		}
		if response.StatusCode != http.StatusOK {
			err = errors.New(response.Status)
		}
		return errors.Join(err, response.Body.Close())
	})
}

// Run runs another noderoll command with the same settings, and returns its
// standard output.
func (n *Noderoll) Run(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, n.binary, args...)
	cmd.Env = n.env
	output, err := cmd.Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("noderoll %s: %w: %s", strings.Join(args, " "), err, failure.Stderr)
	}
	return string(output), err
}

// Token creates an API token with the approver role.
func (n *Noderoll) Token(ctx context.Context, name string) (string, error) {
	output, err := n.Run(ctx, "token", "create", "--name", name, "--role", "approver")
	return strings.TrimSuffix(output, "\n"), err
}
