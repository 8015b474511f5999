# Keeps rooms in a Redis that you run, whose URL is in the Secret external-redis.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {labelSelector: app.kubernetes.io/name=redis}
    patch: |
      $patch: delete
      kind: Any
      metadata: {name: any}
  - target: {kind: Deployment, labelSelector: app.kubernetes.io/name=kmcore}
    patch: |
      - op: replace
        path: /spec/template/spec/containers/0/env
        value:
          - name: KM_REDIS_URL
            valueFrom:
              secretKeyRef: {name: external-redis, key: url}
  # The usual ports of Redis, of Redis with TLS, and of Sentinel. Add yours if it is another.
  - target: {kind: NetworkPolicy, name: kmcore}
    patch: |
      - op: replace
        path: /spec/egress
        value:
          - ports: [{port: 6379}, {port: 6380}, {port: 26379}]
