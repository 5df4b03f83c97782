# A server with bots to play against. `--profile monitoring` adds Prometheus, and Grafana on localhost:3000.
name: tilewire

# A path in this file starts at this folder. The folder of games is in a file of its own, so that a relative
# TILEWIRE_GAMES can start at the folder that you are in.
include:
  - path: compose.games.yaml
    project_directory: ${TILEWIRE_GAMES:+${PWD}}

x-tilewire: &tilewire
  image: tilewire
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  server:
    <<: *tilewire
    build: ..
    environment:
      TILEWIRE_GAME: ${TILEWIRE_GAME:-tanks}  # Or a folder of your own, as in /games/soccer.
      TILEWIRE_DRAIN_SECONDS: 20
      TILEWIRE_STORE: /data/tilewire.db  # SQLite. compose.postgres.yaml has PostgreSQL.
    volumes: ["data:/data"]
    configs: [{ source: games, target: /games }]
    ports: ["7777:7777/tcp", "7777:7777/udp", "127.0.0.1:9777:9777"]
    stop_grace_period: 30s
    restart: unless-stopped

  bots:
    <<: *tilewire
    pull_policy: never
    entrypoint: [tilewire-bot]
    command: [--connect, "server:7777", --count, "7", --brain, play]
    healthcheck: { disable: true }
    depends_on:
      server: { condition: service_healthy }
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v2.53.0
    profiles: [monitoring]
    volumes: ["./monitoring/prometheus.yaml:/etc/prometheus/prometheus.yml:ro"]

  grafana:
    image: grafana/grafana:11.1.0
    profiles: [monitoring]
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /dashboards/tilewire.json
    volumes:
      - ./monitoring/datasource.yaml:/etc/grafana/provisioning/datasources/prometheus.yaml:ro
      - ./monitoring/dashboard.json:/dashboards/tilewire.json:ro
    ports: ["127.0.0.1:3000:3000"]
    depends_on: [prometheus]

volumes:
  data:
