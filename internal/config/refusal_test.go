package config_test

import (
	"strings"
	"testing"
)

// secret stands wherever a secret might be written; no error may repeat it.
const secret = "hunter2"

func refused(t *testing.T, content string, env vars, want string) {
	t.Helper()
	_, err := load(t, content, env)
	if err == nil {
		t.Fatalf("accepted; want %q", want)
	}
	if got := err.Error(); !strings.Contains(got, want) || !strings.Contains(got, "; ") || strings.Contains(got, "\n") || strings.Contains(got, secret) {
		t.Errorf("want one line with %q, a fix and no secret; got: %s", want, got)
	}
}

func TestWrongFileIsRefused(t *testing.T) {
	t.Parallel()
	const (
		cluster = "clusters:\n- name: a\n"
		oidc    = cluster + "oidc:\n  issuer: https://id.example.com\n  client_id: n\n"
		roles   = oidc + "  client_secret: " + secret + "\n  roles:\n"
	)
	for _, c := range []struct{ content, want string }{
		{"# nothing\n", "no cluster is configured"},
		{cluster + "polcy: {}\n", `n.yaml:3: unknown key "polcy"; use one of public_url, oidc, policy, clusters`},
		{cluster + "node_events: maybe\n", "n.yaml:3: node_events: "},
		{cluster + "  aws:\n    Region: eu-west-1\n", `n.yaml:4: clusters[0].aws: unknown key "Region"`},
		{cluster + "  name: b\n", `n.yaml:3: clusters[0]: the key "name" is already set on line 2`},
		{cluster + "  groups:\n    tags: {k: a,\n      k: b}\n", `n.yaml:5: clusters[0].groups.tags: the key "k" is already set on line 4`},
		{cluster + "---\n" + cluster, "n.yaml:3: a second YAML document"},
		{cluster + "  aws:\n\tregion: eu-west-1\n", "n.yaml:4: not valid YAML"},
		{cluster + "# caf\xe9\n", "saved as UTF-8"},
		{cluster + "  aws:\u00a0{}\n  groups: {}\n", "n.yaml:3: not valid YAML, and this line has a no-break space"},
		{"- name: a\n", "n.yaml:1: expected keys and values"},
		{"clusters:\n  name: a\n", "n.yaml:1: clusters: must be a list"},
		{"clusters:\n- aws: {}\n", "n.yaml:2: clusters[0].name: is missing"},
		{"clusters:\n- name: [a]\n", "clusters[0].name: must be a single value"},
		{"clusters:\n- name: a/b\n", `"a/b" is not a cluster name`},
		{cluster + "- name: b\n", "n.yaml:2: clusters[0].kubernetes: with several clusters"},
		{cluster + "  kubernetes: {eks: a}\n- {name: a, kubernetes: {eks: b}}\n", `n.yaml:4: the cluster "a" is already listed at`},
		{cluster + "  kubernetes: {context: x}\n- {name: b, kubernetes: {context: x}}\n", `n.yaml:4: "b" is the same Kubernetes cluster as "a"`},
		{cluster + "  kubernetes: {eks: a, context: x}\n", "several ways"},
		{cluster + "  kubernetes: {eks: a, in_cluster: true}\n", "several ways"},
		{cluster + "  kubernetes: {in_cluster: maybe}\n", `"maybe" is not true or false`},
		{cluster + "  groups:\n", "n.yaml:3: clusters[0].groups: selects nothing"},
		{cluster + "  groups: {names: [], tags: {}}\n", "selects nothing"},
		{cluster + "  groups: {names: ['']}\n", "groups.names[0]: has no value"},
		{cluster + "  groups: {names: [g], tags: {k: v}}\n", "both names and tags"},
		{cluster + "  groups: {tags: {k=v}}\n", "a tag needs a key and a value"},
		{cluster + "  aws: {region: eu-west-1a}\n", `"eu-west-1a" is not a region`},
		{cluster + "  aws: {role_arn: noderoll}\n", "not the ARN of a role"},
		{cluster + "  aws:\n    role_arn:\n", "n.yaml:4: clusters[0].aws.role_arn: has no value"},
		{cluster + "  aws: {profile: \"a\\nb\"}\n", "line break"},
		{cluster + "  aws: {external_id: " + secret + "}\n", "role_arn: is missing"},
		{cluster + "  policy: {max_surge: 0}\n", "n.yaml:3: clusters[0].policy.max_surge:"},
		{cluster + "policy: {max_in_flight: 1.5}\n", `policy.max_in_flight: "1.5" is not a number`},
		{cluster + "policy: {delete_empty_dir_data: never}\n", `policy.delete_empty_dir_data: "never"`},
		{cluster + "policy:\n  delete_empty_dir_data:\n", "policy.delete_empty_dir_data: has no value"},
		{cluster + "policy: {drain_timeout: 30}\n", `policy.drain_timeout: "30" is not a duration`},
		{cluster + "public_url: https://n.example.com\n", "n.yaml:3: public_url: without oidc, browsers can sign in only on loopback"},
		{cluster + "public_url: https://n.example.com/noderoll\n", "has a path"},
		{cluster + "public_url: http://n.example.com\n", "use https"},
		{cluster + "public_url: n.example.com\n", "not a web address"},
		{cluster + "oidc:\n", "n.yaml:3: oidc.issuer: is missing"},
		{cluster + "oidc: {issuer: 'https://n:" + secret + "@id.example.com'}\n", "oidc.issuer: has a user"},
		{cluster + "oidc: {client_secret:" + secret + "}\n", "n.yaml:3: oidc: unknown key;"},
		{cluster + "oidc: {client_secret: a," + secret + "}\n", "n.yaml:3: oidc: unknown key;"},
		{oidc + "  client_secret: *" + secret + "\n", "n.yaml:6: an alias names no earlier anchor"},
		{oidc + "  client_secret: !" + secret + " x\n", "n.yaml:6: oidc.client_secret: YAML tags"},
		{oidc + "  client_secret: {" + secret + "}\n", "must be a single value"},
		{oidc + "  roles: [{role: admin, groups: [g]}]\n", "n.yaml:3: oidc: has no client secret"},
		{roles, "n.yaml:7: oidc.roles: nobody has a role"},
		{roles + "  - {role: owner, groups: [g]}\n", `n.yaml:8: oidc.roles[0].role: "owner" is not a role`},
		{roles + "  - {role: admin, groups: []}\n", "matches nobody"},
		{roles + "  - {role: admin, emails: [example.com]}\n", "not an e-mail address"},
		{roles + "  - {role: admin, domains: ['@example.com']}\n", "not a domain"},
		{roles + "  - {role: admin, groups: [g], clusters: [b]}\n", `n.yaml:8: oidc.roles[0].clusters[0]: no cluster is named "b"; use one of a`},
		{roles + "  - role: admin\n    groups: [g]\n    clusters:\n    # - a\n", "n.yaml:10: oidc.roles[0].clusters: has no value"},
		{"clusters: &all [&a {<<: *a, name: a, policy: *all}]\n", "clusters[0].policy: expected keys and values"},
		{roles + "  - &r {role: admin, groups: [" + strings.Repeat("g,", 1000) + "]}\n" + strings.Repeat("  - *r\n", 1000), "more than 200000 values"},
		{cluster + strings.Repeat("#", 1<<20), "larger than 1 MiB"},
	} {
		t.Run(c.want, func(t *testing.T) { refused(t, c.content, nil, c.want) })
	}
}

func TestWrongVariableIsRefused(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, value, want string }{
		{"AUTO_SCALING_GROUP_NAMES", " ", "no cluster is configured"},
		{"AUTO_SCALING_GROUP_NAMES", ",", "AUTO_SCALING_GROUP_NAMES: it names no group"},
		{"AUTODISCOVERY_TAGS", ",", "AUTODISCOVERY_TAGS: it names no tag"},
		{"AUTODISCOVERY_TAGS", "a=b,c", `"c" is not a tag`},
		{"AUTODISCOVERY_TAGS", "a=b,a=c", `"a" is given twice`},
		{"CLUSTER_NAME", "a,b", `CLUSTER_NAME: "a,b" is not a cluster name`},
		{"AWS_REGION", "Ireland", `AWS_REGION: "ireland" is not a region`},
		{"EXECUTION_INTERVAL", "0", "EXECUTION_INTERVAL"},
		{"EXECUTION_INTERVAL", "20s", "whole number of seconds"},
		{"EXECUTION_INTERVAL", "3601", "from 1 to 3600"},
		{"NODEROLL_LISTEN", "8080", "NODEROLL_LISTEN is not a host and a port"},
		{"NODEROLL_LISTEN", ":65536", "NODEROLL_LISTEN is not a host and a port"},
		{"NODEROLL_CONFIG", "missing.yaml", "open missing.yaml: no such file"},
		{"NODEROLL_CONFIG", ".", "is a directory"},
		{"NODEROLL_CONFIG", "oidc:\n  client_secret: " + secret, "not to its content"},
		{"NODEROLL_PUBLIC_URL", "https://n.example.com", "NODEROLL_PUBLIC_URL: without oidc"},
		{"NODEROLL_PUBLIC_URL", "https://n:" + secret + "@[", "NODEROLL_PUBLIC_URL: is not a web address"},
		{"NODEROLL_OIDC_CLIENT_SECRET", secret, "no provider"},
		{"KUBERNETES_SERVICE_HOST", "127.0.0.1", "NODEROLL_DATABASE_URL is not set"},
	} {
		t.Run(c.want, func(t *testing.T) {
			env := vars{"AUTO_SCALING_GROUP_NAMES": "workers"}
			env[c.name] = c.value
			refused(t, "", env, c.want)
		})
	}
}

func TestFileAndVariablesThatConflictAreRefused(t *testing.T) {
	t.Parallel()
	const content = "clusters: [{name: a}]\noidc: {issuer: 'http://localhost:1', client_id: n, client_secret: s, roles: [{role: admin, groups: [g]}]}"
	mustLoad(t, content, nil)
	refused(t, content, vars{"CLUSTER_NAME": "b"}, "unset CLUSTER_NAME")
	refused(t, content, vars{"NODEROLL_LISTEN": ":8080"}, "n.yaml:2: oidc: the provider must know where")
}
