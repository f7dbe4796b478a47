{{- if .Values.metrics.operator }}
{{- $labels := merge (include "quelea.labels" . | fromYaml) .Values.metrics.labels | toJson }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: {{ include "quelea.name" . }}
  labels: {{ $labels }}
spec:
  selector:
    matchLabels: {{- include "quelea.replicaLabels" . | nindent 6 }}
  podMetricsEndpoints:
    - { port: metrics, interval: 15s }
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "quelea.name" . }}
  labels: {{ $labels }}
spec: {{- .Files.Get "alerts.yaml" | nindent 2 }}
{{- end }}
