apiVersion: apps/v1
kind: Deployment
metadata:
  name: every-pool
spec:
  template:
    spec:
      # A server opens the folder only as it starts, so it waits for the build's last file.
      initContainers:
        - name: await-tablebase
          image: kmcore
          command: [sh, -c, "until [ -e /tablebase/tablebase.json ]; do sleep 2; done"]
          resources:
            requests: {cpu: 10m, memory: 16Mi}
            limits: {cpu: 100m, memory: 64Mi}
          volumeMounts:
            - {name: tablebase, mountPath: /tablebase, readOnly: true}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            readOnlyRootFilesystem: true
      containers:
        - name: kmserver
          env:
            - {name: KM_TABLEBASE, value: /tablebase}
          volumeMounts:
            - {name: tablebase, mountPath: /tablebase, readOnly: true}
      volumes:
        - name: tablebase
          persistentVolumeClaim: {claimName: tablebase}
