# promtool's tests of k8s/overlays/monitoring/alerts.yaml, with a sample each minute.
# An alert is silent at first. Then it fires for the namespace `bad`, and never for `good`.
rule_files: [rules.yaml]
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="kmcore",pod="a"}', values: 0+0x70}
      - {series: 'up{job="kmcore",pod="b"}', values: 1+0x9 0+0x60}
      - {series: 'up{job="other"}', values: 1+0x70}
    alert_rule_test:
      - {alertname: KmcoreDown, eval_time: 14m}
      - alertname: KmcoreDown
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No server answers Prometheus.

  - interval: 1m
    input_series:
      - {series: 'kmcore_calls_total{namespace="bad",code="ok"}', values: 0+985x70}
      - {series: 'kmcore_calls_total{namespace="bad",code="internal"}', values: 0+8x70}
      - {series: 'kmcore_calls_total{namespace="bad",code="room_unreadable"}', values: 0+7x70}
      - {series: 'kmcore_calls_total{namespace="good",code="ok"}', values: 0+900x70}
      - {series: 'kmcore_calls_total{namespace="good",code="rate_limited"}', values: 0+95x70}
      - {series: 'kmcore_calls_total{namespace="good",code="internal"}', values: 0+5x70}
    alert_rule_test:
      - {alertname: KmcoreInternalErrors, eval_time: 4m}
      - alertname: KmcoreInternalErrors
        eval_time: 7m
        exp_alerts:
          - exp_labels: {namespace: bad, severity: critical}
            exp_annotations:
              summary: Over 1% of calls get a 500. The log has the cause.

  - interval: 1m
    input_series:
      - {series: 'kmcore_latency_seconds_bucket{namespace="bad",kind="instant",le="0.2"}', values: 0+95x70}
      - {series: 'kmcore_latency_seconds_bucket{namespace="bad",kind="instant",le="1"}', values: 0+100x70}
      - {series: 'kmcore_latency_seconds_bucket{namespace="bad",kind="instant",le="+Inf"}', values: 0+100x70}
      - {series: 'kmcore_latency_seconds_bucket{namespace="good",kind="instant",le="0.2"}', values: 0+100x70}
      - {series: 'kmcore_latency_seconds_bucket{namespace="good",kind="instant",le="1"}', values: 0+100x70}
      - {series: 'kmcore_latency_seconds_bucket{namespace="good",kind="instant",le="+Inf"}', values: 0+100x70}
      - {series: 'kmcore_latency_seconds_bucket{namespace="good",kind="poll",le="1"}', values: 0+50x70}
      - {series: 'kmcore_latency_seconds_bucket{namespace="good",kind="poll",le="+Inf"}', values: 0+50x70}
    alert_rule_test:
      - {alertname: KmcoreSlowCalls, eval_time: 9m}
      - alertname: KmcoreSlowCalls
        eval_time: 12m
        exp_alerts:
          - exp_labels: {namespace: bad, severity: warning}
            exp_annotations:
              summary: The p99 of calls that neither search nor wait is over 250 ms.

  - interval: 1m
    input_series:
      - {series: 'kmcore_event_loop_lag_seconds_bucket{namespace="bad",le="0.05"}', values: 0+95x70}
      - {series: 'kmcore_event_loop_lag_seconds_bucket{namespace="bad",le="1"}', values: 0+100x70}
      - {series: 'kmcore_event_loop_lag_seconds_bucket{namespace="bad",le="+Inf"}', values: 0+100x70}
      - {series: 'kmcore_event_loop_lag_seconds_bucket{namespace="good",le="0.05"}', values: 0+100x70}
      - {series: 'kmcore_event_loop_lag_seconds_bucket{namespace="good",le="1"}', values: 0+100x70}
      - {series: 'kmcore_event_loop_lag_seconds_bucket{namespace="good",le="+Inf"}', values: 0+100x70}
    alert_rule_test:
      - {alertname: KmcoreEventLoopLag, eval_time: 9m}
      - alertname: KmcoreEventLoopLag
        eval_time: 12m
        exp_alerts:
          - exp_labels: {namespace: bad, severity: warning}
            exp_annotations:
              summary: A server's event loop runs over 100 ms late. Add servers, or give it more CPU.

  - interval: 1m
    input_series:
      - {series: 'kmcore_log_lines_dropped_total{namespace="bad"}', values: 0+1x70}
      - {series: 'kmcore_log_lines_dropped_total{namespace="good"}', values: 0 500+0x70}
    alert_rule_test:
      - {alertname: KmcoreLogLinesDropped, eval_time: 9m}
      - alertname: KmcoreLogLinesDropped
        eval_time: 12m
        exp_alerts:
          - exp_labels: {namespace: bad, severity: warning}
            exp_annotations:
              summary: A server's log is read too slowly, and loses lines.

  - interval: 1m
    input_series:
      - {series: 'kmcore_build_info{namespace="bad",pod="a",version="1"}', values: 1+0x70}
      - {series: 'kmcore_build_info{namespace="bad",pod="b",version="2"}', values: 1+0x70}
      - {series: 'kmcore_build_info{namespace="good",pod="a",version="2"}', values: 1+0x70}
      - {series: 'kmcore_build_info{namespace="good",pod="b",version="2"}', values: 1+0x70}
    alert_rule_test:
      - {alertname: KmcoreMixedVersions, eval_time: 59m}
      - alertname: KmcoreMixedVersions
        eval_time: 61m
        exp_alerts:
          - exp_labels: {namespace: bad, severity: warning}
            exp_annotations:
              summary: Several versions have run for an hour, so an update may be stuck.

  - interval: 1m
    input_series:
      - {series: 'kmcore_searches_total{namespace="bad",outcome="full"}', values: 0+40x70}
      - {series: 'kmcore_searches_total{namespace="bad",outcome="degraded"}', values: 0+60x70}
      - {series: 'kmcore_searches_total{namespace="bad",outcome="cancelled"}', values: 0+100x70}
      - {series: 'kmcore_searches_total{namespace="good",outcome="full"}', values: 0+60x70}
      - {series: 'kmcore_searches_total{namespace="good",outcome="degraded"}', values: 0+40x70}
    alert_rule_test:
      - {alertname: KmcoreSearchesDegraded, eval_time: 29m}
      - alertname: KmcoreSearchesDegraded
        eval_time: 32m
        exp_alerts:
          - exp_labels: {namespace: bad, severity: warning}
            exp_annotations:
              summary: Load cuts most searches short, so the computer plays worse. Add cores.

  - interval: 1m
    input_series:
      - {series: 'kmcore_searches_total{namespace="bad",outcome="full"}', values: 0+98x70}
      - {series: 'kmcore_searches_total{namespace="bad",outcome="shed"}', values: 0+2x70}
      - {series: 'kmcore_searches_total{namespace="good",outcome="degraded"}', values: 0+995x70}
      - {series: 'kmcore_searches_total{namespace="good",outcome="shed"}', values: 0+5x70}
    alert_rule_test:
      - {alertname: KmcoreSearchesShed, eval_time: 9m}
      - alertname: KmcoreSearchesShed
        eval_time: 12m
        exp_alerts:
          - exp_labels: {namespace: bad, severity: critical}
            exp_annotations:
              summary: Over 1% of searches are refused as overloaded. Add cores.

  - interval: 1m
    input_series:
      - {series: 'kmcore_calls_total{namespace="bad",code="store_unavailable"}', values: 0+3x70}
      - {series: 'kmcore_calls_total{namespace="good",code="store_unavailable"}', values: 0 0 900+0x70}
    alert_rule_test:
      - {alertname: KmcoreStoreUnavailable, eval_time: 4m}
      - alertname: KmcoreStoreUnavailable
        eval_time: 7m
        exp_alerts:
          - exp_labels: {namespace: bad, severity: critical}
            exp_annotations:
              summary: Room calls keep failing, since the store is down, full or slow.

  - interval: 1m
    input_series:
      - {series: 'kmcore_store_seconds_bucket{namespace="bad",le="0.05"}', values: 0+95x70}
      - {series: 'kmcore_store_seconds_bucket{namespace="bad",le="1"}', values: 0+100x70}
      - {series: 'kmcore_store_seconds_bucket{namespace="bad",le="+Inf"}', values: 0+100x70}
      - {series: 'kmcore_store_seconds_bucket{namespace="good",le="0.05"}', values: 0+100x70}
      - {series: 'kmcore_store_seconds_bucket{namespace="good",le="1"}', values: 0+100x70}
      - {series: 'kmcore_store_seconds_bucket{namespace="good",le="+Inf"}', values: 0+100x70}
    alert_rule_test:
      - {alertname: KmcoreStoreSlow, eval_time: 9m}
      - alertname: KmcoreStoreSlow
        eval_time: 12m
        exp_alerts:
          - exp_labels: {namespace: bad, severity: warning}
            exp_annotations:
              summary: The store's p99 is over 100 ms. Look at its disk and its network.

  - interval: 1m
    input_series:
      - {series: 'kmcore_store_memory_ratio{namespace="bad"}', values: 0.76+0x70}
      - {series: 'kmcore_store_memory_ratio{namespace="good"}', values: 0.74+0x70}
    alert_rule_test:
      - {alertname: KmcoreStoreNearlyFull, eval_time: 9m}
      - alertname: KmcoreStoreNearlyFull
        eval_time: 11m
        exp_alerts:
          - exp_labels: {namespace: bad, severity: warning}
            exp_annotations:
              summary: Redis uses over 75% of its maxmemory, and new rooms stop at 85%.

  - interval: 1m
    input_series:
      - {series: 'kmcore_store_memory_ratio{namespace="bad"}', values: 0.85+0x70}
      - {series: 'kmcore_store_memory_ratio{namespace="good"}', values: 0.84+0x70}
    alert_rule_test:
      - {alertname: KmcoreStoreFull, eval_time: 1m}
      - alertname: KmcoreStoreFull
        eval_time: 3m
        exp_alerts:
          - exp_labels: {namespace: bad, severity: critical}
            exp_annotations:
              summary: New rooms are refused. Raise Redis's maxmemory, or lower KM_ROOM_TTL.
