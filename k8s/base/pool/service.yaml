apiVersion: v1
kind: Service
metadata:
  name: kmcore
spec:
  ports:
    - {name: http, port: 80, targetPort: http}
