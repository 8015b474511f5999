apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: deny-all-but-dns
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  egress:
    # To any address, since a node's own DNS cache is not a pod that a selector could name.
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: kmcore
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: kmcore}
  policyTypes: [Ingress, Egress]
  ingress:
    # From any address: the ingress controller and Prometheus may be in any namespace, on the
    # nodes' own network, or outside the cluster.
    - ports:
        - port: 8000
  egress:
    - to:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: redis}
      ports:
        - port: 6379
