apiVersion: apps/v1
kind: Deployment
metadata:
  name: locust-master
  labels: {app.kubernetes.io/name: locust}
spec:
  replicas: 1
  strategy: {type: Recreate} # two masters would split the workers between them
  selector:
    matchLabels: {app.kubernetes.io/name: locust, app.kubernetes.io/component: master}
  template:
    metadata:
      labels: {app.kubernetes.io/name: locust, app.kubernetes.io/component: master}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # Locust takes LOCUST_ variables for its options
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: locust
          image: kmcore-locust
          args:
            - --master
            - --master-bind-host=* # IPv4 and IPv6
            - --master-bind-port=5557
            - --web-host=0.0.0.0
            - --web-port=8089
            - --class-picker
            - --host=http://kmcore:80
          env:
            - name: KM_API_KEY # the workers get it from here
              valueFrom:
                secretKeyRef: {name: locust, key: api-key}
          ports:
            - {name: web, containerPort: 8089}
            - {name: workers, containerPort: 5557}
          readinessProbe:
            tcpSocket: {port: workers}
            timeoutSeconds: 5
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 512Mi}
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            readOnlyRootFilesystem: true
      volumes:
        - {name: scratch, emptyDir: {}}
