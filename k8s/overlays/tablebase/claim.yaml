apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: tablebase
  labels: {app.kubernetes.io/name: tablebase}
spec:
  # Servers on every node mount it. On a cluster of one node, ReadWriteOnce will do.
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 4Gi}
