apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: kmcore
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: kmcore}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 75}
  behavior:
    # Slowly, since the streams of each pod that goes all reconnect at once.
    scaleDown:
      policies:
        - {type: Pods, value: 1, periodSeconds: 60}
