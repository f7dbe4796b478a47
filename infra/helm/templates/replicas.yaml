{{- $name := include "quelea.name" . }}
{{- $repository := required "Set image.repository to where you have pushed the image: see docs/kubernetes.md" .Values.image.repository }}
{{- $hasMetrics := or .Values.metrics.enabled .Values.metrics.operator }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  labels: {{- include "quelea.replicaLabels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {{- include "quelea.replicaLabels" . | nindent 6 }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  template:
    metadata:
      labels: {{- include "quelea.replicaLabels" . | nindent 8 }}
      annotations:
        # A change of the settings rolls the replicas.
        checksum/settings: {{ toJson .Values.settings | sha256sum | quote }}
        {{- if and $hasMetrics (not .Values.metrics.operator) }}
        prometheus.io/scrape: "true"
        prometheus.io/port: "9464"
        {{- end }}
    spec:
      {{- include "quelea.podDefaults" . | nindent 6 }}
      # After the drain, a replica takes 5 s at most to finish its work.
      terminationGracePeriodSeconds: {{ add .Values.drainSeconds 15 }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "quelea.replicaLabels" . | nindent 14 }}
      containers:
        - name: quelea
          image: {{ print $repository ":" (.Values.image.tag | default .Chart.AppVersion) | quote }}
          args: [serve]
          ports:
            - { name: http, containerPort: 8080 }
            {{- if $hasMetrics }}
            - { name: metrics, containerPort: 9464 }
            {{- end }}
          envFrom:
            - secretRef: { name: {{ $name }} }
            {{- with .Values.existingSecret }}
            - secretRef: { name: {{ quote . }} }
            {{- end }}
          env:
            - { name: PORT, value: "8080" }
            {{- if .Values.dragonfly.enabled }}
            - name: DRAGONFLY_PASSWORD
              {{- include "quelea.storePassword" . | nindent 14 }}
            - { name: REDIS_URI, value: "redis://:$(DRAGONFLY_PASSWORD)@{{ $name }}-dragonfly:6379" }
            {{- end }}
            {{- if $hasMetrics }}
            - { name: QUELEA_METRICS_LISTEN, value: "0.0.0.0:9464" }
            {{- end }}
            {{- if .Values.messagesConfigMap }}
            - { name: QUELEA_LANG_DIR, value: /messages }
          volumeMounts:
            - { name: messages, mountPath: /messages, readOnly: true }
            {{- end }}
          startupProbe:
            httpGet: { path: /health/liveness, port: http }
            periodSeconds: 1
            failureThreshold: 60
          # Liveness does not ask the store, since a restart would not bring the store back.
          livenessProbe:
            httpGet: { path: /health/liveness, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /health/readiness, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
          lifecycle:
            preStop:
              exec: { command: [sleep, "{{ .Values.drainSeconds }}"] }
          resources: {{ toJson .Values.resources }}
          {{- include "quelea.containerSecurity" . | nindent 10 }}
      {{- with .Values.messagesConfigMap }}
      volumes:
        - { name: messages, configMap: { name: {{ quote . }} } }
      {{- end }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  labels: {{- include "quelea.replicaLabels" . | nindent 4 }}
spec:
  selector: {{- include "quelea.replicaLabels" . | nindent 4 }}
  ports:
    - { name: http, port: 8080, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $name }}
  labels: {{- include "quelea.replicaLabels" . | nindent 4 }}
spec:
  selector:
    matchLabels: {{- include "quelea.replicaLabels" . | nindent 6 }}
  maxUnavailable: 1
  # While the store is down, no replica is ready, and that must not hold up the drain of a node.
  unhealthyPodEvictionPolicy: AlwaysAllow
