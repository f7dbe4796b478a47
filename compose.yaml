# Two replicas, on ports 8080 and 8081, and their store:
#   QUELEA_API_KEYS="proxies:$(openssl rand -hex 24)" docker compose up
services:
  quelea:
    build: .
    deploy: { replicas: 2 }
    ports: ["127.0.0.1:8080-8081:8080"]
    environment:
      REDIS_URI: redis://dragonfly:6379
      # These are passed on from your shell or from `.env`. A replica does not start without one way to authenticate.
      QUELEA_API_KEYS:
      QUELEA_CLIENT_SCOPES:
      QUELEA_AUTH_ISSUER:
      QUELEA_AUTH_JWKS_URL:
      QUELEA_AUTH_AUDIENCE:
      QUELEA_AUTH_TENANT_ID:
      QUELEA_ADMIN_PASSWORD:
    depends_on: [dragonfly]
    read_only: true
    restart: unless-stopped

  dragonfly:
    image: docker.dragonflydb.io/dragonflydb/dragonfly:v1.34.1
    command:
      # docs/production.md says what these four are for.
      - --cluster_mode=emulated
      - --lock_on_hashtags
      - --send_timeout=10
      - --proactor_threads=1
      # One snapshot file, written each minute and at shutdown.
      - --dir=/data
      - --dbfilename=dump
      - --snapshot_cron=* * * * *
    ulimits: { memlock: -1 }
    volumes: [dragonfly:/data]
    restart: unless-stopped

volumes:
  dragonfly:
