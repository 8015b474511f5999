# One pool of kmserver pods. overlays/ai-pool makes a second from the same files.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
  - service.yaml
  - autoscaler.yaml
  - disruption-budget.yaml
labels:
  - pairs:
      app.kubernetes.io/name: kmcore
      app.kubernetes.io/component: main
    includeSelectors: true
