apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: kmcore
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: kmcore}
  jobLabel: app.kubernetes.io/name # so the job is kmcore, in both pools
  podMetricsEndpoints:
    - {port: http, path: /metrics}
