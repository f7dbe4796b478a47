{{/* Short enough for the store's suffix, and for the labels that Kubernetes derives from a StatefulSet's name. */}}
{{- define "quelea.name" -}}
{{- contains "quelea" .Release.Name | ternary .Release.Name (print .Release.Name "-quelea") | trunc 42 | trimSuffix "-" -}}
{{- end }}

{{- define "quelea.labels" -}}
app.kubernetes.io/name: quelea
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "quelea.replicaLabels" -}}
{{ include "quelea.labels" . }}
app.kubernetes.io/component: replica
{{- end }}

{{- define "quelea.storeLabels" -}}
{{ include "quelea.labels" . }}
app.kubernetes.io/component: store
{{- end }}

{{- define "quelea.storePassword" -}}
valueFrom:
  secretKeyRef:
    name: {{ .Values.existingSecret | default (include "quelea.name" .) | quote }}
    key: DRAGONFLY_PASSWORD
{{- end }}

{{- define "quelea.podDefaults" -}}
automountServiceAccountToken: false
# Otherwise a Service called quelea would set variables that look like our settings.
enableServiceLinks: false
nodeSelector: {{ toJson .Values.nodeSelector }}
tolerations: {{ toJson .Values.tolerations }}
imagePullSecrets:
  {{- range .Values.image.pullSecrets }}
  - name: {{ quote . }}
  {{- else }} []
  {{- end }}
{{- end }}

{{- define "quelea.containerSecurity" -}}
securityContext:
  runAsNonRoot: true
  readOnlyRootFilesystem: true
  allowPrivilegeEscalation: false
  capabilities: { drop: [ALL] }
  seccompProfile: { type: RuntimeDefault }
{{- end }}

{{- define "quelea.makesUpKey" -}}
{{- if not (or .Values.existingSecret .Values.settings.QUELEA_API_KEYS .Values.settings.QUELEA_AUTH_ISSUER) }}true{{ end -}}
{{- end }}
