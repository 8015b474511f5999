apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - ingress.yaml
  - network-policies.yaml
  - pool
  - redis

# The name gets a hash of the settings, so that changing one rolls the pods.
configMapGenerator:
  - name: settings
    envs: [settings.env]
