apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: locust
  labels: {app.kubernetes.io/name: locust}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: locust}
  policyTypes: [Ingress, Egress]
  ingress:
    # Its page has no password and stays closed. kubectl port-forward reaches it all the same.
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: locust}
      ports:
        - port: 5557
  egress:
    - {} # so that a test can also go through the Ingress
