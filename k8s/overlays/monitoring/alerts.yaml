# All under `spec` is a plain Prometheus rule file. Its tests are in tests/deploy/alerts.yaml.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: kmcore
spec:
  groups:
    - name: kmcore-servers
      rules:
        - alert: KmcoreDown
          expr: absent(up{job="kmcore"} == 1)
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: No server answers Prometheus.
        - alert: KmcoreInternalErrors
          expr: |
            sum by (namespace) (rate(kmcore_calls_total{code=~"internal|room_unreadable"}[5m]))
              / sum by (namespace) (rate(kmcore_calls_total[5m])) > 0.01
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: Over 1% of calls get a 500. The log has the cause.
        - alert: KmcoreSlowCalls
          expr: |
            histogram_quantile(0.99,
              sum by (namespace, le) (rate(kmcore_latency_seconds_bucket{kind="instant"}[5m]))
            ) > 0.25
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: The p99 of calls that neither search nor wait is over 250 ms.
        - alert: KmcoreEventLoopLag
          expr: histogram_quantile(0.99, rate(kmcore_event_loop_lag_seconds_bucket[5m])) > 0.1
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: A server's event loop runs over 100 ms late. Add servers, or give it more CPU.
        - alert: KmcoreLogLinesDropped
          expr: rate(kmcore_log_lines_dropped_total[5m]) > 0
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: A server's log is read too slowly, and loses lines.
        - alert: KmcoreMixedVersions
          expr: count by (namespace) (count by (namespace, version) (kmcore_build_info)) > 1
          for: 1h
          labels: {severity: warning}
          annotations:
            summary: Several versions have run for an hour, so an update may be stuck.

    - name: kmcore-searches
      rules:
        - alert: KmcoreSearchesDegraded
          expr: |
            sum by (namespace) (rate(kmcore_searches_total{outcome="degraded"}[5m]))
              / sum by (namespace) (rate(kmcore_searches_total{outcome=~"full|degraded"}[5m])) > 0.5
          for: 30m
          labels: {severity: warning}
          annotations:
            summary: Load cuts most searches short, so the computer plays worse. Add cores.
        - alert: KmcoreSearchesShed
          expr: |
            sum by (namespace) (rate(kmcore_searches_total{outcome="shed"}[5m]))
              / sum by (namespace) (rate(kmcore_searches_total[5m])) > 0.01
          for: 10m
          labels: {severity: critical}
          annotations:
            summary: Over 1% of searches are refused as overloaded. Add cores.

    - name: kmcore-store
      rules:
        - alert: KmcoreStoreUnavailable
          expr: sum by (namespace) (rate(kmcore_calls_total{code="store_unavailable"}[2m])) > 0
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: Room calls keep failing, since the store is down, full or slow.
        - alert: KmcoreStoreSlow
          expr: |
            histogram_quantile(0.99,
              sum by (namespace, le) (rate(kmcore_store_seconds_bucket[5m]))
            ) > 0.1
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: The store's p99 is over 100 ms. Look at its disk and its network.
        - alert: KmcoreStoreNearlyFull
          expr: max by (namespace) (kmcore_store_memory_ratio) > 0.75
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: Redis uses over 75% of its maxmemory, and new rooms stop at 85%.
        - alert: KmcoreStoreFull
          expr: max by (namespace) (kmcore_store_memory_ratio) >= 0.85
          for: 2m
          labels: {severity: critical}
          annotations:
            summary: New rooms are refused. Raise Redis's maxmemory, or lower KM_ROOM_TTL.
