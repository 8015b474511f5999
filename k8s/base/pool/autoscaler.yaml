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
        # Three quarters of a pod's two search threads. A Utilization would be a share of the
        # request, which is far less than a pod can use.
        target: {type: AverageValue, averageValue: 1500m}
  behavior:
    # Slowly, since the streams of each pod that goes all reconnect at once.
    scaleDown:
      policies:
        - {type: Pods, value: 1, periodSeconds: 60}
