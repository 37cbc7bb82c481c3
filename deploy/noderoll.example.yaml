# Copy this file, edit it, and start with NODEROLL_CONFIG=noderoll.yaml noderoll serve.
# docs/configuration.md explains every key.

# Where browsers reach noderoll. To sign in by a one-time link on loopback
# instead, remove this and oidc.
public_url: https://noderoll.example.com

oidc:
  issuer: https://id.example.com
  client_id: noderoll # the secret comes from NODEROLL_OIDC_CLIENT_SECRET
  scopes: [openid, email, profile, groups]
  groups_claim: groups
  roles:
    - role: viewer
      domains: [example.com]
    - role: approver
      groups: [platform]
    - role: approver
      emails: [approver@example.com]
      clusters: [staging]

# The pace and deadlines of every cluster. These are the defaults.
policy:
  max_surge: 25%
  max_in_flight: 50
  join_timeout: 15m
  drain_timeout: 30m
  ready_timeout: 10m
  blocked_timeout: 30m
  deregistration_delay: 5m
  delete_empty_dir_data: true # false makes a pod with an emptyDir volume a blocker
  approvers: 1
  self_approval: false # whether whoever requested or edited a plan may approve it
  approval_timeout: 24h

clusters:
  # An EKS cluster in another account. Its groups carry cluster-autoscaler's tags.
  - name: prod
    aws:
      region: eu-west-1
      role_arn: arn:aws:iam::111122223333:role/noderoll
      external_id: noderoll-prod
    kubernetes:
      eks: prod
    policy:
      max_surge: 2
      max_surge_limit: 4 # how far an edit may raise it
      approvers: 2

  # A cluster from a kubeconfig. A group must have all of these tags.
  - name: staging
    aws:
      region: us-east-2
      profile: staging
    kubernetes:
      kubeconfig: /etc/noderoll/kubeconfig
      context: staging
    groups:
      tags:
        kubernetes.io/cluster/staging: owned
        noderoll: true

  # The cluster that noderoll itself runs in, with its groups by name.
  - name: tools
    aws:
      region: eu-west-1
    kubernetes:
      in_cluster: true
    groups:
      names: [tools-general, tools-builds]

# Plans and their buttons in Slack (docs/slack.md). The tokens go in NODEROLL_SLACK_BOT_TOKEN and NODEROLL_SLACK_APP_TOKEN.
# slack:
#   channel: rollouts
#   channels: {prod: C0123456789}

# Receivers of signed events; see docs/webhooks.md.
# webhooks:
#   - name: pager
#     url: https://hooks.example.com/noderoll
#     secret_env: PAGER_SECRET
#     events: [rollout.paused, rollout.attention, scan.failed]
#     clusters: [prod]
