# The processes of `minehive up`, as containers. docs/install.md lists the settings that .env must hold.
name: minehive

x-process: &process
  build:
    context: .
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped

x-bus: &bus
  MINEHIVE_NATS_URL: nats://minehive:${MINEHIVE_NATS_PASSWORD:?set it in .env}@nats:4222
  MINEHIVE_MODEL:
  COOP_LEVEL:

x-database: &database
  MINEHIVE_DATABASE_URL: postgresql://minehive:${MINEHIVE_POSTGRES_PASSWORD:?set it in .env}@postgres:5432/postgres

x-after-bus-and-database: &after-bus-and-database
  nats: { condition: service_healthy }
  postgres: { condition: service_healthy }

services:
  nats:
    image: nats:2.11-alpine
    command: [--jetstream, --store_dir, /data, --http_port, "8222", --user, minehive, --pass, "${MINEHIVE_NATS_PASSWORD}"]
    volumes: [nats:/data]
    restart: unless-stopped
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:8222/healthz"]
      interval: 2s
      retries: 30

  postgres:
    image: postgres:18
    environment:
      POSTGRES_USER: minehive
      POSTGRES_PASSWORD: ${MINEHIVE_POSTGRES_PASSWORD}
      POSTGRES_DB: postgres
    volumes: [postgres:/var/lib/postgresql]
    restart: unless-stopped
    healthcheck:
      # Over TCP, because the first start runs a temporary server that has only a socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, minehive, -d, postgres]
      interval: 2s
      retries: 30

  world:
    <<: *process
    command: [python, -m, minehive_world, --host, 0.0.0.0, --port, "25565", --rcon-port, "25575", --folder, /data/world]
    environment:
      MINEHIVE_RCON_PASSWORD: ${MINEHIVE_RCON_PASSWORD:?set it in .env}
    ports: ["127.0.0.1:${MINEHIVE_WORLD_PORT:-25565}:25565"]
    volumes: [world:/data]
    stop_grace_period: 30s

  gateway:
    <<: *process
    command: [python, -m, minehive_gateway]
    environment:
      <<: [*bus, *database]
      MINEHIVE_TOKEN: ${MINEHIVE_TOKEN:?set it in .env}
      MINEHIVE_HOST: 0.0.0.0
      MINEHIVE_PORT: "8765"
      MINEHIVE_OWNERS:
      MINEHIVE_BLOCKED_ACTIONS:
      MINEHIVE_SWARM_PROFILE:
      MINEHIVE_DEFAULT_ROLE:
      MINEHIVE_TRUST_OFFLINE_ADMINS:
    ports: ["127.0.0.1:${MINEHIVE_PORT:-8765}:8765"]
    depends_on: *after-bus-and-database
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8765/readyz')"]
      interval: 5s
      start_period: 2m

  coop-broker:
    <<: *process
    command: [python, -m, minehive_coop]
    environment:
      <<: [*bus, *database]
      MINEHIVE_CHAT_MIRROR:
      MINEHIVE_CLAIMS:
      MINEHIVE_GUEST_CREDIT:
    depends_on: *after-bus-and-database

  reputation:
    <<: *process
    command: [python, -m, minehive_reputation]
    environment:
      <<: [*bus, *database]
    depends_on: *after-bus-and-database

  brain:
    <<: *process
    command: [python, -m, minehive_brain]
    environment:
      <<: [*bus, *database]
      MINEHIVE_FALLBACK_MODELS:
      MINEHIVE_OLLAMA_URL:
      MINEHIVE_MODEL_PRICES:
      MINEHIVE_DAILY_BUDGET:
      MINEHIVE_TOTAL_BUDGET:
      MINEHIVE_DAILY_UNPRICED_TOKENS:
      MINEHIVE_CALLS_PER_MINUTE:
      MINEHIVE_DAILY_CALLS_PER_GUEST:
      MINEHIVE_DAILY_GUEST_CALLS:
      HF_HOME: /data/huggingface
    volumes: [brain:/data]
    # Model keys have a file of their own, which no other container reads.
    env_file:
      - { path: keys.env, required: false }
    depends_on: *after-bus-and-database

  runtime:
    <<: *process
    command: [python, -m, minehive_runtime]
    environment:
      <<: *bus
      MINEHIVE_SERVER: ${MINEHIVE_SERVER:-world:25565}
      MINEHIVE_MINECRAFT_VERSION:
      MINEHIVE_RUNTIME_CAPACITY:
      MINEHIVE_CLAIMS:
    depends_on:
      nats: { condition: service_healthy }

  # Adds the first bots to an empty swarm, then ends.
  bots:
    <<: *process
    command: [sh, -c, "minehive ps | grep . || minehive spawn Andy Jill Bob"]
    environment:
      MINEHIVE_URL: http://gateway:8765
      MINEHIVE_TOKEN: ${MINEHIVE_TOKEN}
    restart: "no"
    depends_on:
      gateway: { condition: service_healthy }

volumes:
  brain:
  nats:
  postgres:
  world:
