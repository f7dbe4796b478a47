# docs/kubernetes.md explains these.

image:
  # Where you have pushed the image, such as registry.example.org/quelea. A release's chart names its own.
  repository: ""
  # The chart's version, if empty.
  tag: ""
  pullSecrets: []

replicas: 2

# Any variables of docs/settings.md. They are kept in a Secret.
settings: {}

# A Secret of yours with more variables, which win. The chart then makes up no key and no password.
existingSecret: ""

# A ConfigMap of yours with message overrides, as docs/messages.md describes them.
messagesConfigMap: ""

# A replica uses one core at most. A CPU limit would only add pauses.
resources:
  requests: { cpu: 500m, memory: 384Mi }
  limits: { memory: 1Gi }
nodeSelector: {}
tolerations: []

# How long a stopping replica serves on, while the cluster takes it out of the Service.
drainSeconds: 5

# The store. Switch it off to use the one at REDIS_URI.
dragonfly:
  enabled: true
  image: docker.dragonflydb.io/dragonflydb/dragonfly:v1.40.1
  maxmemory: 1gb
  resources:
    requests: { cpu: 500m, memory: 1Gi }
    limits: { memory: 1536Mi }
  storage: 4Gi
  # The cluster's default, if empty.
  storageClass: ""

# For proxies and game servers outside the cluster. It leaves out /admin.
ingress:
  enabled: false
  className: ""
  host: ""
  # The Secret with the host's certificate. Without it, the controller's default certificate is used.
  tlsSecret: ""
  # These suit ingress-nginx. Other controllers ignore them.
  annotations:
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "60"
    nginx.ingress.kubernetes.io/proxy-body-size: 32m
    nginx.ingress.kubernetes.io/force-ssl-redirect: "true"
    nginx.ingress.kubernetes.io/enable-access-log: "false"

metrics:
  # Serves /metrics on each pod, and marks the pods with the annotations prometheus.io/*.
  enabled: false
  # Adds a PodMonitor and the alert rules, for the Prometheus Operator, in place of those annotations.
  operator: false
  # The labels by which your Prometheus selects those two.
  labels: {}
