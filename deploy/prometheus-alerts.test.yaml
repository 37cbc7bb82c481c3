# Each alert stays quiet at first and then fires, for just the series that call for it.
rule_files: [prometheus-alerts.yaml]
evaluation_interval: 5m
tests:
  - name: the last replica goes
    interval: 1m
    input_series:
      - {series: 'noderoll_database_up{instance="a"}', values: 1x5 stale}
      - {series: 'noderoll_database_up{instance="b"}', values: 1x30 stale}
    promql_expr_test:
      - {expr: &NoderollDown 'ALERTS{alertname="NoderollDown", alertstate="firing"}', eval_time: 30m, exp_samples: []}
      - expr: *NoderollDown
        eval_time: 40m
        exp_samples:
          - {value: 1, labels: 'ALERTS{alertname="NoderollDown", alertstate="firing", severity="critical"}'}

  - name: one replica loses the database, and another only for a moment
    interval: 1m
    input_series:
      - {series: 'noderoll_database_up{instance="a"}', values: 1x9 0x20}
      - {series: 'noderoll_database_up{instance="b"}', values: 1x14 0 1x20}
    promql_expr_test:
      - {expr: &NoderollDatabaseAway 'ALERTS{alertname="NoderollDatabaseAway", alertstate="firing"}', eval_time: 11m, exp_samples: []}
      - expr: *NoderollDatabaseAway
        eval_time: 15m
        exp_samples:
          - {value: 1, labels: 'ALERTS{alertname="NoderollDatabaseAway", alertstate="firing", instance="a", severity="critical"}'}

  - name: two replicas make one alert
    interval: 1m
    input_series:
      - {series: 'noderoll_rollout_needs_attention{cluster="prod", instance="a"}', values: 0x9 1x20}
      - {series: 'noderoll_rollout_needs_attention{cluster="prod", instance="b"}', values: 0x9 1x20}
      - {series: 'noderoll_rollout_needs_attention{cluster="calm"}', values: 0x30}
    promql_expr_test:
      - {expr: &NoderollRolloutNeedsAttention 'ALERTS{alertname="NoderollRolloutNeedsAttention", alertstate="firing"}', eval_time: 12m, exp_samples: []}
      - expr: *NoderollRolloutNeedsAttention
        eval_time: 20m
        exp_samples:
          - {value: 1, labels: 'ALERTS{alertname="NoderollRolloutNeedsAttention", alertstate="firing", cluster="prod", severity="warning"}'}

  - name: a pause is forgotten, unless it is a freeze
    interval: 1m
    input_series:
      - {series: 'noderoll_rollouts{cluster="prod", state="paused"}', values: 1x300}
      - {series: 'noderoll_frozen{cluster="prod"}', values: 0x300}
      - {series: 'noderoll_rollouts{cluster="frozen", state="paused"}', values: 1x300}
      - {series: 'noderoll_frozen{cluster="frozen"}', values: 1x300}
      - {series: 'noderoll_rollouts{cluster="calm", state="running"}', values: 1x300}
    promql_expr_test:
      - {expr: &NoderollRolloutLeftPaused 'ALERTS{alertname="NoderollRolloutLeftPaused", alertstate="firing"}', eval_time: 3h, exp_samples: []}
      - expr: *NoderollRolloutLeftPaused
        eval_time: 5h
        exp_samples:
          - {value: 1, labels: 'ALERTS{alertname="NoderollRolloutLeftPaused", alertstate="firing", cluster="prod", severity="warning"}'}

  - name: nobody decides on a plan
    interval: 1m
    input_series:
      - {series: 'noderoll_rollouts{cluster="prod", state="awaiting_approval"}', values: 1x1500}
      - {series: 'noderoll_rollouts{cluster="calm", state="awaiting_approval"}', values: 1x1000 0x500}
    promql_expr_test:
      - {expr: &NoderollPlanAwaitsApproval 'ALERTS{alertname="NoderollPlanAwaitsApproval", alertstate="firing"}', eval_time: 23h, exp_samples: []}
      - expr: *NoderollPlanAwaitsApproval
        eval_time: 25h
        exp_samples:
          - {value: 1, labels: 'ALERTS{alertname="NoderollPlanAwaitsApproval", alertstate="firing", cluster="prod", severity="info"}'}

  - name: a node passes 14 days after an hour
    interval: 1m
    input_series:
      - {series: 'noderoll_outdated_since_timestamp_seconds{cluster="prod", group="old"}', values: -1206000+0x120}
      - {series: 'noderoll_outdated_since_timestamp_seconds{cluster="prod", group="recent"}', values: -86400+0x120}
    promql_expr_test:
      - {expr: &NoderollNodesLongOutdated 'ALERTS{alertname="NoderollNodesLongOutdated", alertstate="firing"}', eval_time: 1h, exp_samples: []}
      - expr: *NoderollNodesLongOutdated
        eval_time: 2h
        exp_samples:
          - {value: 1, labels: 'ALERTS{alertname="NoderollNodesLongOutdated", alertstate="firing", cluster="prod", group="old", severity="warning"}'}

  - name: scans keep failing
    interval: 1m
    input_series:
      - {series: 'noderoll_scan_failing{cluster="prod"}', values: 1x30}
      - {series: 'noderoll_scan_failing{cluster="calm"}', values: 0x14 1x5 0x10}
    promql_expr_test:
      - {expr: &NoderollScanFailing 'ALERTS{alertname="NoderollScanFailing", alertstate="firing"}', eval_time: 9m, exp_samples: []}
      - expr: *NoderollScanFailing
        eval_time: 20m
        exp_samples:
          - {value: 1, labels: 'ALERTS{alertname="NoderollScanFailing", alertstate="firing", cluster="prod", severity="warning"}'}

  - name: scans stop, or never begin
    interval: 1m
    input_series:
      - {series: 'noderoll_frozen{cluster="prod"}', values: 0x30}
      - {series: 'noderoll_scan_timestamp_seconds{cluster="prod"}', values: 0+60x5 300x25}
      - {series: 'noderoll_frozen{cluster="new"}', values: _x14 0x16}
      - {series: 'noderoll_frozen{cluster="calm"}', values: 0x30}
      - {series: 'noderoll_scan_timestamp_seconds{cluster="calm"}', values: 0+60x30}
    promql_expr_test:
      - {expr: &NoderollScanStale 'ALERTS{alertname="NoderollScanStale", alertstate="firing"}', eval_time: 14m, exp_samples: []}
      - expr: *NoderollScanStale
        eval_time: 30m
        exp_samples:
          - {value: 1, labels: 'ALERTS{alertname="NoderollScanStale", alertstate="firing", cluster="prod", severity="warning"}'}
          - {value: 1, labels: 'ALERTS{alertname="NoderollScanStale", alertstate="firing", cluster="new", severity="warning"}'}

  - name: a freeze is forgotten
    interval: 4m
    input_series:
      - {series: 'noderoll_frozen{cluster="prod"}', values: 1x2600}
      - {series: 'noderoll_frozen{cluster="calm"}', values: 0x2600}
    promql_expr_test:
      - {expr: &NoderollLeftFrozen 'ALERTS{alertname="NoderollLeftFrozen", alertstate="firing"}', eval_time: 6d, exp_samples: []}
      - expr: *NoderollLeftFrozen
        eval_time: 7d1h
        exp_samples:
          - {value: 1, labels: 'ALERTS{alertname="NoderollLeftFrozen", alertstate="firing", cluster="prod", severity="info"}'}

  - name: a surplus instance stays
    interval: 1m
    input_series:
      - {series: 'noderoll_owed_changes{cluster="prod"}', values: 1x1500}
      - {series: 'noderoll_owed_changes{cluster="calm"}', values: 0x1500}
    promql_expr_test:
      - {expr: &NoderollChangesOwed 'ALERTS{alertname="NoderollChangesOwed", alertstate="firing"}', eval_time: 23h, exp_samples: []}
      - expr: *NoderollChangesOwed
        eval_time: 25h
        exp_samples:
          - {value: 1, labels: 'ALERTS{alertname="NoderollChangesOwed", alertstate="firing", cluster="prod", severity="info"}'}

  - name: AWS throttles, while budgets' refusals are no failure
    interval: 1m
    input_series:
      - {series: 'noderoll_calls_total{cluster="prod", api="aws", outcome="ok"}', values: 0+20x60}
      - {series: 'noderoll_calls_total{cluster="prod", api="aws", outcome="throttled"}', values: 0+1x30 40+10x30}
      - {series: 'noderoll_calls_total{cluster="prod", api="kubernetes", outcome="refused"}', values: 0+50x60}
      - {series: 'noderoll_calls_total{cluster="prod", api="kubernetes", outcome="failed"}', values: 0x60}
    promql_expr_test:
      - {expr: &NoderollCallsFailing 'ALERTS{alertname="NoderollCallsFailing", alertstate="firing"}', eval_time: 30m, exp_samples: []}
      - expr: *NoderollCallsFailing
        eval_time: 1h
        exp_samples:
          - {value: 1, labels: 'ALERTS{alertname="NoderollCallsFailing", alertstate="firing", cluster="prod", api="aws", severity="warning"}'}

  - name: a receiver is dead, and another only busy
    interval: 1m
    input_series:
      - {series: 'noderoll_deliveries{destination="dead", state="failing"}', values: 3x10 0x20}
      - {series: 'noderoll_deliveries{destination="dead", state="given_up"}', values: 0x10 3x20}
      - {series: 'noderoll_deliveries{destination="busy", state="pending"}', values: 9x30}
      - {series: 'noderoll_deliveries{destination="busy", state="failing"}', values: 0x30}
    promql_expr_test:
      - {expr: &NoderollDeliveriesFailing 'ALERTS{alertname="NoderollDeliveriesFailing", alertstate="firing"}', eval_time: 10m, exp_samples: []}
      - expr: *NoderollDeliveriesFailing
        eval_time: 20m
        exp_samples:
          - {value: 1, labels: 'ALERTS{alertname="NoderollDeliveriesFailing", alertstate="firing", destination="dead", severity="warning"}'}
