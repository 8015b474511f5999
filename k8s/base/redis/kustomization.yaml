apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - statefulset.yaml
  - service.yaml
  - network-policy.yaml
configMapGenerator:
  - name: redis
    files: [redis.conf]
labels:
  - pairs: {app.kubernetes.io/name: redis}
