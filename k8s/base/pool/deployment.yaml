apiVersion: apps/v1
kind: Deployment
metadata:
  name: kmcore
spec:
  # No replicas here, or each apply would undo the autoscaler's choice.
  minReadySeconds: 5
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
        prometheus.io/path: /metrics
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # a Service named km would set KM_PORT
      terminationGracePeriodSeconds: 30 # KM_DRAIN_SECONDS, then time for running calls to finish
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: kmcore}
      containers:
        - name: kmserver
          image: kmcore
          ports:
            - {name: http, containerPort: 8000}
          envFrom:
            - configMapRef: {name: settings}
            - secretRef: {name: api-keys, optional: true} # KM_API_KEYS
          env:
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: {name: redis, key: password}
            - name: KM_REDIS_URL
              value: redis://:$(REDIS_PASSWORD)@redis:6379/0
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            # Two search threads, and half a core so that they don't get the event loop throttled.
            limits: {cpu: 2500m, memory: 1Gi}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 1
            failureThreshold: 120
          # Both are patient: taking a busy pod away only adds to the load on the others.
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            readOnlyRootFilesystem: true
