apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../../base/pool
nameSuffix: -ai
labels:
  - pairs: {app.kubernetes.io/component: ai}
    includeSelectors: true
patches:
  # A core for each search thread, since a search on half a core is a weaker one.
  - target: {kind: Deployment}
    patch: |
      - {op: replace, path: /spec/template/spec/containers/0/resources/requests/cpu, value: "2"}
