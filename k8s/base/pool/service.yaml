apiVersion: v1
kind: Service
metadata:
  name: kmcore
spec:
  ipFamilyPolicy: PreferDualStack
  ports:
    - {name: http, port: 80, targetPort: http}
