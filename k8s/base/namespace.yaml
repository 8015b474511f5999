apiVersion: v1
kind: Namespace
metadata:
  name: kmcore
  labels:
    pod-security.kubernetes.io/enforce: restricted
    # Only pods are refused. This makes kubectl say so when their Deployment is applied.
    pod-security.kubernetes.io/warn: restricted
