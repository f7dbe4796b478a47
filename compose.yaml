# Two replicas behind a gateway on 127.0.0.1:8080, and their store:
#   QUELEA_API_KEYS="proxies:$(openssl rand -hex 24)" docker compose up
# docs/production.md shows how to add TLS, and how to replace the replicas one by one.
x-replica: &replica
  build: .
  environment:
    REDIS_URI: redis://dragonfly:6379
    # These are passed on from your shell or from `.env`. A replica does not start without one way to authenticate.
    QUELEA_API_KEYS:
    QUELEA_CLIENT_SCOPES:
    QUELEA_AUTH_ISSUER:
    QUELEA_AUTH_PROVIDER:
    QUELEA_AUTH_JWKS_URL:
    QUELEA_AUTH_AUDIENCE:
    QUELEA_AUTH_TENANT_ID:
    QUELEA_ADMIN_PASSWORD:
    QUELEA_METRICS_LISTEN:
    QUELEA_SENTRY_DSN:
    QUELEA_SENTRY_ENVIRONMENT:
  depends_on: [dragonfly]
  read_only: true
  restart: unless-stopped

services:
  gateway:
    image: nginx:1.28-alpine
    # 8081 is for clients that are set up with two addresses.
    ports: ["127.0.0.1:8080:8080", "127.0.0.1:8081:8080"]
    volumes:
      - ./infra/gateway/quelea.conf:/etc/nginx/conf.d/default.conf:ro
      - ./infra/gateway/listen-plain.conf:/etc/nginx/quelea-listen.conf:ro
    # The image's own signal waits for streams, which never end.
    stop_signal: SIGTERM
    depends_on: [quelea-1, quelea-2]
    restart: unless-stopped

  # Their addresses are fixed, since nginx would look a name up only once, and a new container may get another.
  quelea-1:
    <<: *replica
    networks: { default: { ipv4_address: 10.213.80.11 } }

  quelea-2:
    <<: *replica
    networks: { default: { ipv4_address: 10.213.80.12 } }

  dragonfly:
    image: docker.dragonflydb.io/dragonflydb/dragonfly:v1.40.1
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

networks:
  default:
    ipam:
      config: [{ subnet: 10.213.80.0/24, ip_range: 10.213.80.128/25 }]

volumes:
  dragonfly:
