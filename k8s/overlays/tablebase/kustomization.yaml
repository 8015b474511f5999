# Builds the tablebase of classic Morris once, on a volume that every server then reads.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - claim.yaml
  - job.yaml
patches:
  - target: {kind: Deployment, labelSelector: app.kubernetes.io/name=kmcore}
    path: servers.yaml
