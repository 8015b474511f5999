# For GKE's own ingress controller, which makes an external Application Load Balancer.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - backend-config.yaml
configMapGenerator:
  - name: settings
    behavior: merge
    envs: [settings.env]
patches:
  - target: {kind: Ingress}
    patch: |
      kind: Ingress
      metadata:
        name: any
        annotations: {kubernetes.io/ingress.global-static-ip-name: kmcore}
  # A ClusterIP Service needs a network endpoint group, which GKE does not always add by itself.
  - target: {kind: Service, labelSelector: app.kubernetes.io/name=kmcore}
    patch: |
      kind: Service
      metadata:
        name: any
        annotations:
          cloud.google.com/neg: '{"ingress": true}'
          cloud.google.com/backend-config: '{"default": "kmcore"}'
  - target: {kind: Deployment, labelSelector: app.kubernetes.io/name=kmcore}
    patch: |
      - {op: replace, path: /spec/template/spec/terminationGracePeriodSeconds, value: 90}
