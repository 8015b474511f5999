apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: redis
spec:
  serviceName: redis
  replicas: 1 # a second would be a separate database, not a copy
  podManagementPolicy: Parallel # so that a mended redis.conf replaces a pod that never got ready
  selector:
    matchLabels: {app.kubernetes.io/name: redis}
  template:
    metadata:
      labels: {app.kubernetes.io/name: redis}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999 # the image's redis
        runAsGroup: 999
        fsGroup: 999 # a new volume belongs to root
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: redis
          image: redis:8.8
          workingDir: /data
          # The password goes in on standard input, where ps can't show it.
          command:
            - sh
            - -c
            - |
              exec redis-server /etc/redis/redis.conf - <<END
              requirepass "$REDISCLI_AUTH"
              END
          env:
            - name: REDISCLI_AUTH # redis-cli reads it too, in the probes and in kubectl exec
              valueFrom:
                secretKeyRef: {name: redis, key: password}
          ports:
            - {name: redis, containerPort: 6379}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: config, mountPath: /etc/redis, readOnly: true}
          resources:
            requests: {cpu: 100m, memory: 1280Mi}
            limits: {memory: 1280Mi}
          # While Redis loads its data it refuses PING and answers TIME, so it is unready but is
          # not restarted. Without -e, redis-cli takes a refusal for success.
          readinessProbe:
            exec:
              command: [redis-cli, -e, ping]
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 5
          livenessProbe:
            exec:
              command: [redis-cli, -e, time]
            timeoutSeconds: 5
            failureThreshold: 6
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            readOnlyRootFilesystem: true
      volumes:
        - name: config
          configMap: {name: redis}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 5Gi}
