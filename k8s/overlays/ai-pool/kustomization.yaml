# Sends /v1/ai to pods of its own, so that those searches and the rooms scale apart.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - pool
patches:
  - target: {kind: Ingress}
    patch: |
      - op: add
        path: /spec/rules/0/http/paths/0
        value:
          path: /v1/ai
          pathType: Prefix
          backend: {service: {name: kmcore-ai, port: {name: http}}}
