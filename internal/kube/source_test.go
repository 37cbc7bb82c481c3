package kube_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/kube"
)

const kubeconfig = `apiVersion: v1
kind: Config
current-context: staging
clusters:
  - {name: staging, cluster: {server: "https://127.0.0.1:1"}}
  - {name: prod, cluster: {server: "https://127.0.0.1:2"}}
users:
  - {name: me, user: {token: hunter2}}
contexts:
  - {name: staging, context: {cluster: staging, user: me}}
  - {name: prod, context: {cluster: prod, user: me}}
`

func write(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestKubeconfigPicksTheContext(t *testing.T) {
	t.Setenv("KUBECONFIG", write(t, kubeconfig))
	windows := write(t, "\ufeff"+strings.ReplaceAll(kubeconfig, "\n", " \r\n"))
	for _, c := range []struct{ path, context, want string }{
		{"", "", "https://127.0.0.1:1"},
		{"", "prod", "https://127.0.0.1:2"},
		{windows, "", "https://127.0.0.1:1"},
		{windows, "prod", "https://127.0.0.1:2"},
	} {
		source, err := kube.Kubeconfig(c.path, c.context)
		if err != nil {
			t.Fatal(err)
		}
		if config, err := source(t.Context()); err != nil || config.Host != c.want {
			t.Errorf("file %q, context %q: got %v, %v", c.path, c.context, config, err)
		}
	}
}

func TestWrongSettingsAreNamed(t *testing.T) {
	absent, empty := filepath.Join(t.TempDir(), "absent"), write(t, "")
	t.Setenv("KUBECONFIG", absent+":"+empty)
	looked := "(looked at " + absent + ", which does not exist, and " + empty + ")"
	t.Setenv("KUBERNETES_SERVICE_HOST", "")
	for _, c := range []struct{ path, context, want string }{
		{"", "", looked + "; set KUBECONFIG"},
		{"", "prod", `no context "prod", nor any other ` + looked},
		{write(t, kubeconfig), "prd", `no context "prd"; use one of prod, staging`},
		{empty, "", "no kubeconfig selects a cluster (looked at " + empty + ")"},
		{write(t, kubeconfig+"\t{"), "", "read the kubeconfig"},
		{filepath.Join(t.TempDir(), "typo"), "", "typo: no such file"},
	} {
		_, err := kube.Kubeconfig(c.path, c.context)
		if wrong := says(err, c.want); wrong != nil {
			t.Errorf("file %q, context %q: %v", c.path, c.context, wrong)
		} else if strings.Contains(err.Error(), "hunter2") {
			t.Errorf("the token is in %q", err)
		}
	}
	_, err := kube.InCluster()
	if err := says(err, "not running in a pod"); err != nil {
		t.Error(err)
	}
}
