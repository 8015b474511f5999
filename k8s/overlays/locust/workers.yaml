apiVersion: apps/v1
kind: Deployment
metadata:
  name: locust-worker
  labels: {app.kubernetes.io/name: locust}
spec:
  replicas: 2 # each can use one core
  selector:
    matchLabels: {app.kubernetes.io/name: locust, app.kubernetes.io/component: worker}
  template:
    metadata:
      labels: {app.kubernetes.io/name: locust, app.kubernetes.io/component: worker}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # Locust takes LOCUST_ variables for its options
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: locust
          image: kmcore-locust
          args: [--worker, --master-host=locust, --master-port=5557]
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            limits: {memory: 1Gi}
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            readOnlyRootFilesystem: true
      volumes:
        - {name: scratch, emptyDir: {}}
