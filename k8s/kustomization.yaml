# What differs from one cluster to the next. docs/deployment.md explains each part.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: kmcore
resources:
  - base

# Uncomment any of these, and keep their order.
components:
  # - overlays/ai-pool
  # - overlays/external-redis
  # - overlays/locust
  # - overlays/monitoring
  # - overlays/tablebase
  # At most one of these, for the ingress controller:
  # - overlays/gke
  # - overlays/nginx

# Put the names that you pushed the images under in newName and newTag.
images:
  - {name: kmcore, newName: kmcore, newTag: local}
  - {name: kmcore-locust, newName: kmcore-locust, newTag: local}
