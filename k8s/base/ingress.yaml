# The public paths are listed, and /metrics is not among them. A rule that blocked it instead
# would need one controller's snippets, and could miss a spelling such as /%6detrics.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: kmcore
  annotations:
    # A long poll is silent for 25 s, and a stream stays open for a whole game.
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "3600"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "3600"
    nginx.org/websocket-services: kmcore
    projectcontour.io/response-timeout: infinity
    projectcontour.io/websocket-routes: /ws
spec:
  rules:
    - http:
        paths:
          - path: /v1
            pathType: Prefix
            backend: {service: {name: kmcore, port: {name: http}}}
          - path: /rpc
            pathType: Exact
            backend: {service: {name: kmcore, port: {name: http}}}
          - path: /ws
            pathType: Exact
            backend: {service: {name: kmcore, port: {name: http}}}
          - path: /docs
            pathType: Exact
            backend: {service: {name: kmcore, port: {name: http}}}
          - path: /healthz
            pathType: Exact
            backend: {service: {name: kmcore, port: {name: http}}}
          - path: /readyz
            pathType: Exact
            backend: {service: {name: kmcore, port: {name: http}}}
          - path: /
            pathType: Exact
            backend: {service: {name: kmcore, port: {name: http}}}
          - path: /css
            pathType: Prefix
            backend: {service: {name: kmcore, port: {name: http}}}
          - path: /js
            pathType: Prefix
            backend: {service: {name: kmcore, port: {name: http}}}
          # ingress-nginx refuses a dot in a path of any other type.
          - path: /openapi.json
            pathType: ImplementationSpecific
            backend: {service: {name: kmcore, port: {name: http}}}
          - path: /index.html
            pathType: ImplementationSpecific
            backend: {service: {name: kmcore, port: {name: http}}}
          - path: /icon.svg
            pathType: ImplementationSpecific
            backend: {service: {name: kmcore, port: {name: http}}}
