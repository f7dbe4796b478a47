{{- $values := dict }}
{{- range $name, $value := .Values.settings }}
  {{- /* As JSON, a million stays 1000000. */}}
  {{- $_ := kindIs "string" $value | ternary $value (toJson $value) | b64enc | set $values $name }}
{{- end }}

{{- if and .Values.dragonfly.enabled $values.REDIS_URI }}
  {{- fail "settings.REDIS_URI names a store, and so does the chart: set dragonfly.enabled=false" }}
{{- end }}
{{- if not (or .Values.dragonfly.enabled $values.REDIS_URI .Values.existingSecret) }}
  {{- fail "Without the chart's Dragonfly, set settings.REDIS_URI, or put REDIS_URI into an existingSecret" }}
{{- end }}

{{- /* An upgrade keeps what the first install made up. */}}
{{- $kept := (lookup "v1" "Secret" .Release.Namespace (include "quelea.name" .)).data | default dict }}
{{- if include "quelea.makesUpKey" . }}
  {{- $_ := $kept.QUELEA_API_KEYS | default (print "proxies:" (randAlphaNum 48) | b64enc) | set $values "QUELEA_API_KEYS" }}
{{- end }}
{{- if and .Values.dragonfly.enabled (not .Values.existingSecret) }}
  {{- $_ := $kept.DRAGONFLY_PASSWORD | default (randAlphaNum 48 | b64enc) | set $values "DRAGONFLY_PASSWORD" }}
{{- end }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "quelea.name" . }}
  labels: {{- include "quelea.labels" . | nindent 4 }}
data: {{ toJson $values }}
