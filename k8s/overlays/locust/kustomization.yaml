# Runs Locust beside the servers. Its API key, in the Secret locust, has no limits.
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
    literals: [KM_API_KEYS=] # what $(KM_API_KEYS) stands for if there is no Secret api-keys
patches:
  - target: {kind: Deployment, labelSelector: app.kubernetes.io/name=kmcore}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/env/-
        value:
          name: LOCUST_KEY
          valueFrom:
            secretKeyRef: {name: locust, key: api-key}
      - op: add
        path: /spec/template/spec/containers/0/env/-
        value:
          name: KM_API_KEYS
          value: locust:$(LOCUST_KEY):0,$(KM_API_KEYS)
