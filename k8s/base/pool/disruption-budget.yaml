apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: kmcore
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow # a broken pod must not hold up a node's drain
  selector:
    matchLabels: {app.kubernetes.io/name: kmcore}
