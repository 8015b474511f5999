# Scraping and alerts for the Prometheus Operator, and a dashboard for Grafana's sidecar.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - pod-monitor.yaml
  - alerts.yaml
configMapGenerator:
  - name: kmcore-dashboard
    files: [kmcore.json=dashboard.json]
    options:
      disableNameSuffixHash: true # apply never deletes, so Grafana would find each old version too
      labels: {grafana_dashboard: "1"}
