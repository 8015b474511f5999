apiVersion: v1
kind: Service
metadata:
  name: locust
  labels: {app.kubernetes.io/name: locust}
spec:
  selector: {app.kubernetes.io/name: locust, app.kubernetes.io/component: master}
  ports:
    - {name: web, port: 8089, targetPort: web}
    - {name: workers, port: 5557, targetPort: workers}
