apiVersion: cloud.google.com/v1
kind: BackendConfig
metadata:
  name: kmcore
spec:
  timeoutSec: 3600 # limits a whole response, and so a stream. The default is 30
  connectionDraining: {drainingTimeoutSec: 60}
  healthCheck: {type: HTTP, requestPath: /readyz, port: 8000}
