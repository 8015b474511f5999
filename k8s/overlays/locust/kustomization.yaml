# Runs Locust beside the servers. It lifts the per-client limits for everyone.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - master.yaml
  - workers.yaml
  - service.yaml
  - network-policy.yaml
configMapGenerator:
  - name: settings
    behavior: merge
    literals: [KM_RATE_LIMIT=0]
