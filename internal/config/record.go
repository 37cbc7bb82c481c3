package config

import (
	"encoding/json"
	"strconv"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
)

// Record returns the effective settings as the audit log keeps them, by cluster, with the
// installation's under "". A setting is left out unless it is named here, so that a new
// secret cannot slip in. A policy, which is in every plan, goes in whole.
func (c Config) Record() (map[string]audit.Settings, error) {
	installation := audit.Settings{}
	record := map[string]audit.Settings{"": installation}
	for _, cluster := range c.Clusters {
		policy, err := json.Marshal(cluster.Policy)
		if err != nil {
			return nil, err
		}
		record[cluster.Name] = cluster.record()
		flatten(record[cluster.Name], "policy", policy)
		installation.Add("clusters", cluster.Name)
	}
	c.Slack.record(record)
	installation.Add("public_url", c.PublicURL)
	installation.Add("execution_interval", c.Interval.String())
	for _, w := range c.Webhooks {
		w.record(installation)
	}
	if c.MetricsListen != "" {
		// The address may be each replica's own.
		installation.Add("metrics_listen", "set")
	}
	if c.NoNodeEvents {
		installation.Add("node_events", "false")
	}
	if c.OIDC == nil {
		installation.Add("sign_in", "link")
		return record, nil
	}
	installation.Add("sign_in", "oidc")
	installation.Add("oidc.issuer", c.OIDC.Issuer)
	installation.Add("oidc.client_id", c.OIDC.ClientID)
	installation.Add("oidc.scopes", c.OIDC.Scopes...)
	installation.Add("oidc.groups_claim", c.OIDC.GroupsClaim)
	if c.OIDC.TokenLapse != 0 {
		installation.Add("oidc.token_lapse", c.OIDC.TokenLapse.String())
	}
	for _, rule := range c.OIDC.Rules {
		if len(rule.Clusters) == 0 {
			recordRule(installation, rule)
		}
		for _, cluster := range rule.Clusters {
			recordRule(record[cluster], rule)
		}
	}
	return record, nil
}

func (c Cluster) record() audit.Settings {
	s := audit.Settings{}
	s.Add("aws.region", c.AWS.Region)
	s.Add("aws.profile", c.AWS.Profile)
	s.Add("aws.role_arn", c.AWS.RoleARN)
	if c.AWS.ExternalID != "" {
		s.Add("aws.external_id", "set")
	}
	s.Add("kubernetes.eks", c.Kubernetes.EKS)
	s.Add("kubernetes.kubeconfig", c.Kubernetes.Kubeconfig)
	s.Add("kubernetes.context", c.Kubernetes.Context)
	if c.Kubernetes.InCluster {
		s.Add("kubernetes.in_cluster", "true")
	}
	s.Add("groups.names", c.Groups.Names...)
	for key, value := range c.Groups.Tags {
		s.Add("groups.tags", key+"="+value)
	}
	return s
}

// recordRule merges the rules of one role, so that regrouping them is no change.
func recordRule(s audit.Settings, rule access.Rule) {
	role := "roles." + string(rule.Role)
	s.Add(role+".groups", rule.Groups...)
	s.Add(role+".emails", rule.Emails...)
	s.Add(role+".domains", rule.Domains...)
}

func flatten(s audit.Settings, name string, document json.RawMessage) {
	var members map[string]json.RawMessage
	if json.Unmarshal(document, &members) == nil {
		for key, member := range members {
			flatten(s, name+"."+key, member)
		}
	} else if text, err := strconv.Unquote(string(document)); err == nil {
		s.Add(name, text)
	} else {
		s.Add(name, string(document))
	}
}
