# For NGINX's own ingress controller, which rejects a rule that has no host. Put your host here.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {kind: Ingress}
    patch: |
      - {op: add, path: /spec/rules/0/host, value: play.example.com}
      - {op: add, path: /spec/ingressClassName, value: nginx}
