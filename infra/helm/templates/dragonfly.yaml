{{- if .Values.dragonfly.enabled }}
{{- $name := print (include "quelea.name" .) "-dragonfly" }}
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ $name }}
  labels: {{- include "quelea.storeLabels" . | nindent 4 }}
spec:
  serviceName: {{ $name }}
  replicas: 1
  selector:
    matchLabels: {{- include "quelea.storeLabels" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "quelea.storeLabels" . | nindent 8 }}
    spec:
      {{- include "quelea.podDefaults" . | nindent 6 }}
      # Time for the last snapshot.
      terminationGracePeriodSeconds: 60
      # The user of Dragonfly's image.
      securityContext: { runAsUser: 999, runAsGroup: 999, fsGroup: 999 }
      containers:
        - name: dragonfly
          image: {{ quote .Values.dragonfly.image }}
          args:
            # docs/production.md says what these five are for.
            - --cluster_mode=emulated
            - --lock_on_hashtags
            - --send_timeout=10
            - --proactor_threads=1
            - --maxmemory={{ .Values.dragonfly.maxmemory }}
            # One snapshot file, written each minute and at shutdown.
            - --dir=/data
            - --dbfilename=dump
            - --snapshot_cron=* * * * *
          env:
            - name: DFLY_requirepass
              {{- include "quelea.storePassword" . | nindent 14 }}
          ports:
            - { name: redis, containerPort: 6379 }
          readinessProbe:
            tcpSocket: { port: redis }
            periodSeconds: 2
          volumeMounts:
            - { name: data, mountPath: /data }
          resources: {{ toJson .Values.dragonfly.resources }}
          {{- include "quelea.containerSecurity" . | nindent 10 }}
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: {{ quote .Values.dragonfly.storage }} }
        {{- with .Values.dragonfly.storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  labels: {{- include "quelea.storeLabels" . | nindent 4 }}
spec:
  selector: {{- include "quelea.storeLabels" . | nindent 4 }}
  ports:
    - { name: redis, port: 6379, targetPort: redis }
{{- end }}
