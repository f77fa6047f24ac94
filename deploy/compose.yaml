# Two nodes, PostgreSQL, Redis and an HTTPS proxy, for Docker Engine 27 or later. The tests start
# a node with these settings, but the file has never been run under Docker.
#     export CARO_DOMAIN=caro.example POSTGRES_PASSWORD=...
#     export CARO_OPERATOR="Who runs it" CARO_CONTACT=help@caro.example
#     docker compose --file deploy/compose.yaml up --build --detach

name: caro

x-node: &node
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    CARO_DATABASE_URL: postgresql://caro@postgres/caro
    # Outside the URL, where any character may stand as it is.
    PGPASSWORD: ${POSTGRES_PASSWORD:?}
    CARO_REDIS_URL: redis://redis
    CARO_PROXIES: 172.30.77.0/24,fd4c:a70:77::/64
    CARO_METRICS_ADDRESS: 0.0.0.0:9100
    CARO_URL: https://${CARO_DOMAIN:?}
    CARO_PUSH_CONTACT: https://${CARO_DOMAIN:?}
    # These are passed on if they are set.
    CARO_SITE_NAME:
    CARO_OPERATOR:
    CARO_CONTACT:
    CARO_LIMITS:
    CARO_RATE_LIMITS:
    CARO_ORIGINS:
    CARO_ARENAS:
    CARO_PUSH_HOSTS:
    CARO_TURN_URL:
    CARO_TURN_SECRET:
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started
  restart: unless-stopped
  stop_grace_period: 60s
  # Each player has up to three sockets.
  ulimits:
    nofile: 65536

services:
  one: *node
  two: *node

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: caro
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=caro]
      interval: 2s
      retries: 30
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped

  redis:
    image: redis:7
    command: [redis-server, --save, ""]
    restart: unless-stopped

  proxy:
    image: caddy:2
    environment:
      CARO_DOMAIN: ${CARO_DOMAIN:?}
      CARO_NODES: one:8000 two:8000
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

networks:
  default:
    # Without this, Docker relays IPv6 visitors itself, and all of them get its own address.
    enable_ipv6: true
    ipam:
      config:
        - subnet: 172.30.77.0/24
        - subnet: fd4c:a70:77::/64

volumes:
  postgres:
  certificates:
