{{- with .Values.ingress }}
{{- if .enabled }}
{{- $host := required "Set ingress.host to the name by which proxies reach the service" .host }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ include "quelea.name" $ }}
  labels: {{- include "quelea.labels" $ | nindent 4 }}
  annotations: {{ toJson .annotations }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  tls:
    - hosts: [{{ quote $host }}]
      {{- with .tlsSecret }}
      secretName: {{ quote . }}
      {{- end }}
  rules:
    - host: {{ quote $host }}
      http:
        paths:
          {{- range list "/v1" "/health" "/docs" }}
          - path: {{ . }}
            pathType: Prefix
            backend:
              service: { name: {{ include "quelea.name" $ }}, port: { name: http } }
          {{- end }}
{{- end }}
{{- end }}
