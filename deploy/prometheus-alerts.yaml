# Example alerts for noderoll; see docs/monitoring.md. Every replica reports the same
# gauges, hence the max. After a change: promtool test rules prometheus-alerts.test.yaml
groups:
  - name: noderoll
    rules:
      - alert: NoderollDown
        expr: absent(noderoll_database_up)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No noderoll replica can be scraped
          description: >-
            It is not running, the scrape's token has expired, or the database is away so that no token
            can be checked. Prometheus's page of targets has the error.

      - alert: NoderollDatabaseAway
        expr: noderoll_database_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: noderoll at {{ $labels.instance }} cannot read its database
          description: That replica changes nothing meanwhile. Nodes in flight stay cordoned unless another takes over.

      - alert: NoderollRolloutNeedsAttention
        expr: max by (cluster) (noderoll_rollout_needs_attention) == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The rollout in {{ $labels.cluster }} needs a person
          description: Trouble has paused it, a wait is overdue, or a node is blocked. The rollout's page has the cause and the way out.

      - alert: NoderollRolloutLeftPaused
        expr: max by (cluster) (noderoll_rollouts{state="paused"}) > 0 unless on (cluster) noderoll_frozen == 1
        for: 4h
        labels: {severity: warning}
        annotations:
          summary: The rollout in {{ $labels.cluster }} has been paused for 4 hours
          description: Resume it or abort it. No other rollout can start in the cluster until then.

      - alert: NoderollPlanAwaitsApproval
        expr: max by (cluster) (noderoll_rollouts{state="awaiting_approval"}) > 0
        for: 1d
        labels: {severity: info}
        annotations:
          summary: A plan has awaited approval in {{ $labels.cluster }} for a day
          description: Approve it or reject it.

      - alert: NoderollNodesLongOutdated
        expr: time() - min by (cluster, group) (noderoll_outdated_since_timestamp_seconds) > 14 * 86400
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Group {{ $labels.group }} in {{ $labels.cluster }} has had an outdated node for {{ $value | humanizeDuration }}
          description: Approve its plan. If it has none, the cluster's page says why.

      - alert: NoderollScanFailing
        expr: max by (cluster) (noderoll_scan_failing) == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: noderoll cannot read {{ $labels.cluster }}
          description: No plan is made there and no rollout goes on. The cluster's page has the error.

      # Every configured cluster has noderoll_frozen, so this also finds one that was never
      # scanned. Keep the 600 seconds well above EXECUTION_INTERVAL.
      - alert: NoderollScanStale
        expr: max by (cluster) (noderoll_frozen) unless time() - max by (cluster) (noderoll_scan_timestamp_seconds) < 600
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: No replica is scanning {{ $labels.cluster }}
          description: Look in noderoll's log for what holds its worker up.

      - alert: NoderollLeftFrozen
        expr: max by (cluster) (noderoll_frozen) == 1
        for: 7d
        labels: {severity: info}
        annotations:
          summary: "{{ $labels.cluster }} has been frozen for a week"
          description: No node is replaced there until an admin lifts the freeze.

      - alert: NoderollChangesOwed
        expr: max by (cluster) (noderoll_owed_changes) > 0
        for: 1d
        labels: {severity: info}
        annotations:
          summary: An ended rollout in {{ $labels.cluster }} has yet to put something back
          description: It may be a surplus instance or a suspended process. The cluster's page says what, and what that waits for.

      - alert: NoderollCallsFailing
        expr: >-
          sum by (cluster, api) (rate(noderoll_calls_total{outcome=~"throttled|denied|failed|unanswered"}[10m]))
          / sum by (cluster, api) (rate(noderoll_calls_total[10m])) > 0.1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of noderoll's {{ $labels.api }} calls for {{ $labels.cluster }} fail"
          description: Grafana shows which operations. If they are throttled, raise EXECUTION_INTERVAL.

      - alert: NoderollDeliveriesFailing
        expr: max by (destination) (noderoll_deliveries{state=~"failing|given_up"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Deliveries to {{ $labels.destination }} are failing
          description: An admin finds the error at /deliveries, and can retry or discard them there.
