apiVersion: batch/v1
kind: Job
metadata:
  name: tablebase
  labels: {app.kubernetes.io/name: tablebase}
spec:
  # A Job can't be given a new image, so it goes once it has ended. The next apply makes it again,
  # and then it only checks the files.
  ttlSecondsAfterFinished: 300
  template:
    metadata:
      labels: {app.kubernetes.io/name: tablebase}
    spec:
      restartPolicy: OnFailure # it goes on from the last finished table
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: build
          image: kmcore
          command: [python3, -m, kmcore.morris.tablebase, /tablebase]
          resources:
            requests: {cpu: "1", memory: 5Gi}
            limits: {cpu: "4", memory: 6Gi}
          volumeMounts:
            - {name: tablebase, mountPath: /tablebase}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            readOnlyRootFilesystem: true
      volumes:
        - name: tablebase
          persistentVolumeClaim: {claimName: tablebase}
