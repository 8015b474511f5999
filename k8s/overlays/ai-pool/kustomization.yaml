# Sends /v1/ai to pods of its own, so that those searches and the rooms scale apart.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - pool
patches:
  # The main pods' work is now mostly their event loop, which can never use more than one core.
  - target: {kind: HorizontalPodAutoscaler, labelSelector: app.kubernetes.io/component=main}
    patch: |
      - {op: replace, path: /spec/metrics/0/resource/target/averageValue, value: 800m}
  - target: {kind: Ingress}
    patch: |
      - op: add
        path: /spec/rules/0/http/paths/0
        value:
          path: /v1/ai
          pathType: Prefix
          backend: {service: {name: kmcore-ai, port: {name: http}}}
