# The processes of `minehive up`, as containers. It needs no editing: docs/deployment.md lists what .env may set.
name: minehive

x-lasting: &lasting
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 20m, max-file: "2" }

x-process: &process
  <<: *lasting
  build:
    context: .
    dockerfile: deploy/Dockerfile
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-after-secrets: &after-secrets
  secrets: { condition: service_completed_successfully, restart: true }

x-service: &service
  <<: *process
  depends_on:
    <<: *after-secrets
    nats: { condition: service_healthy }
    postgres: { condition: service_healthy }
  # Each copy touches this file while its event loop turns and its bus and database answer.
  healthcheck:
    test: [CMD-SHELL, "find \"$$MINEHIVE_READY_FILE\" -newermt '10 seconds ago' | grep -q ."]
    interval: 5s
    start_period: 2m

x-settings: &settings
  MINEHIVE_SECRETS_FOLDER: /secret
  MINEHIVE_READY_FILE: /tmp/ready
  # Whose free space is watched. Docker keeps all volumes on one disk.
  MINEHIVE_DATA_FOLDER: /secret
  MINEHIVE_MODEL:
  COOP_LEVEL:
  PYTHONUTF8: "1"
  PYTHONIOENCODING: utf-8:backslashreplace

x-reaches-this-machine: &reaches-this-machine ["host.docker.internal:host-gateway"]

x-game-port: &game-port ["${MINEHIVE_GAME_ADDRESS:-127.0.0.1}:${MINEHIVE_WORLD_PORT:-25565}:25565"]

services:
  # Generates the secrets that .env does not set, puts each service's own into its volume, and ends.
  secrets:
    <<: *process
    command: [python, -P, -m, minehive._launcher.compose_secrets, /secrets]
    environment:
      MINEHIVE_TOKEN:
      MINEHIVE_SECRETS_KEY:
      MINEHIVE_NATS_PASSWORD:
      MINEHIVE_POSTGRES_PASSWORD:
      MINEHIVE_RCON_PASSWORD:
      MINEHIVE_SERVER: ${MINEHIVE_SERVER:-${MINEHIVE_VIAPROXY_TARGET:-}}
    volumes:
      - secrets:/secrets/kept
      - secret-backup:/secrets/backup
      - secret-brain:/secrets/brain
      - secret-client:/secrets/client
      - secret-coop:/secrets/coop
      - secret-gateway:/secrets/gateway
      - secret-nats:/secrets/nats
      - secret-postgres:/secrets/postgres
      - secret-reputation:/secrets/reputation
      - secret-runtime:/secrets/runtime
      - secret-tools:/secrets/tools
      - secret-world:/secrets/world
    network_mode: none
    restart: "no"

  nats:
    <<: *lasting
    image: nats:2.11-alpine
    command: [--config, /secret/users.conf, --port, "4222", --http_port, "8222", --jetstream, --store_dir, /data]
    volumes: [nats:/data, "secret-nats:/secret:ro"]
    depends_on: *after-secrets
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:8222/healthz"]
      interval: 2s
      retries: 30

  postgres:
    <<: *lasting
    image: postgres:18
    # Each copy of a service takes up to 15 connections.
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: minehive
      POSTGRES_PASSWORD_FILE: /secret/password
      POSTGRES_DB: postgres
    volumes: [postgres:/var/lib/postgresql, "secret-postgres:/secret:ro"]
    depends_on: *after-secrets
    stop_grace_period: 30s
    healthcheck:
      # Over TCP, because the first start runs a temporary server that has only a socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, minehive, -d, postgres]
      interval: 2s
      retries: 30

  world:
    <<: *process
    # Compose turns the profile "" on when no other is asked for. So `vanilla`, `viaproxy` or a server elsewhere replaces this.
    profiles: ["${MINEHIVE_SERVER:+replaced}", practice]
    command: [python, -P, -m, minehive_world, --host, 0.0.0.0, --port, "25565", --rcon-port, "25575", --folder, /data/world]
    environment:
      MINEHIVE_SECRETS_FOLDER: /secret
      MINEHIVE_RCON_PASSWORD:
      MINEHIVE_ANTI_XRAY:
      MINEHIVE_LAG_MS:
    ports: *game-port
    volumes: [world:/data, "secret-world:/secret:ro"]
    depends_on: *after-secrets
    stop_grace_period: 30s
    healthcheck:
      test: [CMD, python, -P, -m, mcstatus, "127.0.0.1:25565", ping]
      interval: 15s
      start_period: 2m

  # It starts only once you have accepted Minecraft's EULA (https://aka.ms/MinecraftEULA) by setting EULA=TRUE.
  vanilla:
    <<: *lasting
    profiles: [vanilla]
    image: itzg/minecraft-server:2026.9.1-java21
    environment:
      EULA:
      VERSION: 1.21.4
      MEMORY: 2G
      MAX_PLAYERS: "200"
      # The bots have no accounts.
      ONLINE_MODE: "false"
      SPAWN_PROTECTION: "0"
      RCON_PASSWORD_FILE: /secret/MINEHIVE_RCON_PASSWORD
    networks:
      default: { aliases: [world] }
    ports: *game-port
    volumes: [vanilla:/data, "secret-world:/secret:ro"]
    depends_on: *after-secrets
    stop_grace_period: 1m
    healthcheck:
      test: [CMD-SHELL, mc-health]
      interval: 10s
      start_period: 10m

  # Translates between the bots and a server that is too new for them. It takes the practice world's name.
  viaproxy:
    <<: *process
    profiles: [viaproxy]
    build:
      context: deploy
      dockerfile: viaproxy.Dockerfile
      args:
        VERSION: ${MINEHIVE_VIAPROXY_VERSION:-3.4.14}
    command:
      - cli
      - --bind-address
      - 0.0.0.0:25565
      - --target-address
      - ${MINEHIVE_VIAPROXY_TARGET:-host.docker.internal:25565}
    networks:
      default: { aliases: [world] }
    extra_hosts: *reaches-this-machine
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "25565"]
      interval: 15s
      start_period: 2m

  gateway:
    <<: *service
    command: [python, -P, -m, minehive._launcher.service, minehive_gateway]
    environment:
      <<: *settings
      MINEHIVE_TOKEN:
      MINEHIVE_HOST: 0.0.0.0
      MINEHIVE_PORT: "8765"
      MINEHIVE_OWNERS:
      MINEHIVE_BLOCKED_ACTIONS:
      MINEHIVE_SWARM_PROFILE:
      MINEHIVE_DEFAULT_ROLE:
      MINEHIVE_TRUST_OFFLINE_ADMINS:
    ports: ["${MINEHIVE_API_ADDRESS:-127.0.0.1}:${MINEHIVE_PORT:-8765}:8765"]
    volumes: ["secret-gateway:/secret:ro"]
    healthcheck:
      # Not through urllib, which would follow the proxy settings that Docker hands to containers.
      test:
        - CMD
        - python
        - -c
        - "import http.client as h; c = h.HTTPConnection('127.0.0.1:8765'); c.request('GET', '/readyz'); r = c.getresponse(); print(r.read()); exit(r.status != 200)"
      interval: 5s
      start_period: 2m

  coop-broker:
    <<: *service
    command: [python, -P, -m, minehive._launcher.service, minehive_coop]
    environment:
      <<: *settings
      MINEHIVE_CHAT_MIRROR:
      MINEHIVE_SCHEMATICS:
      MINEHIVE_CLAIMS:
      MINEHIVE_GUEST_CREDIT:
      MINEHIVE_HISTORY_DAYS:
    volumes: ["secret-coop:/secret:ro"]

  reputation:
    <<: *service
    command: [python, -P, -m, minehive._launcher.service, minehive_reputation]
    environment: *settings
    volumes: ["secret-reputation:/secret:ro"]

  brain:
    <<: *service
    command: [python, -P, -m, minehive._launcher.service, minehive_brain]
    environment:
      <<: *settings
      MINEHIVE_FALLBACK_MODELS:
      MINEHIVE_OLLAMA_URL:
      MINEHIVE_MODEL_PRICES:
      MINEHIVE_DAILY_BUDGET:
      MINEHIVE_TOTAL_BUDGET:
      MINEHIVE_DAILY_UNPRICED_TOKENS:
      MINEHIVE_CALLS_PER_MINUTE:
      MINEHIVE_DAILY_CALLS_PER_GUEST:
      MINEHIVE_DAILY_GUEST_CALLS:
      MINEHIVE_HISTORY_DAYS:
      HF_HOME: /data/huggingface
    volumes: [brain:/data, "secret-brain:/secret:ro"]
    # Model keys have a file of their own, which no other container reads.
    env_file:
      - { path: keys.env, required: false }
    extra_hosts: *reaches-this-machine

  tool-registry:
    <<: *service
    command: [python, -P, -m, minehive._launcher.service, minehive_tools]
    environment:
      <<: *settings
      MINEHIVE_RCON:
      MINEHIVE_RCON_PASSWORD:
      MINEHIVE_TOOLS:
      MINEHIVE_HISTORY_DAYS:
    volumes: ["secret-tools:/secret:ro"]
    extra_hosts: *reaches-this-machine

  bot-runtime:
    <<: *service
    command: [python, -P, -m, minehive._launcher.service, minehive_runtime]
    environment:
      <<: *settings
      MINEHIVE_SERVER: ${MINEHIVE_SERVER:-world:25565}
      MINEHIVE_MINECRAFT_VERSION:
      MINEHIVE_RUNTIME_CAPACITY:
      MINEHIVE_DRAIN_SECONDS:
      MINEHIVE_CLAIMS:
    volumes: ["secret-runtime:/secret:ro"]
    # The secrets of the profiles' join commands, which no other container reads.
    env_file:
      - { path: join.env, required: false }
    extra_hosts: *reaches-this-machine
    # So that it stops before the gateway, which takes its bots' notes.
    depends_on:
      <<: *after-secrets
      nats: { condition: service_healthy }
      gateway: { condition: service_started }
    stop_grace_period: 30s

  # Adds the first bots to an empty swarm, then ends. `docker compose run --rm bots minehive ...` runs any command.
  bots:
    <<: *process
    command: [sh, -c, "minehive ps | grep . || minehive spawn Andy Jill Bob"]
    environment:
      MINEHIVE_SECRETS_FOLDER: /secret
      MINEHIVE_URL: http://gateway:8765
      MINEHIVE_TOKEN:
    volumes: ["secret-client:/secret:ro"]
    restart: "no"
    depends_on:
      gateway: { condition: service_healthy }

  # `docker compose run --rm backup minehive backup FILE`, or `restore FILE`. The files are in backups/.
  backup:
    <<: *process
    profiles: [backup]
    command: [minehive, backup, --help]
    # The two volumes and your folder each have another owner.
    user: root
    cap_add: [CHOWN, DAC_OVERRIDE]
    working_dir: /backups
    environment:
      MINEHIVE_SECRETS_FOLDER: /secret
      MINEHIVE_VOLUMES: /volumes
      MINEHIVE_NATS_ADDRESS: nats:4222
      MINEHIVE_WORLD_ADDRESS: world:25565
    volumes: ["./backups:/backups", "world:/volumes/world", "nats:/volumes/nats", "secret-backup:/secret:ro"]
    restart: "no"
    depends_on:
      secrets: { condition: service_completed_successfully }
      postgres: { condition: service_healthy }

volumes:
  brain:
  nats:
  postgres:
  vanilla:
  world:
  secrets:
  secret-backup:
  secret-brain:
  secret-client:
  secret-coop:
  secret-gateway:
  secret-nats:
  secret-postgres:
  secret-reputation:
  secret-runtime:
  secret-tools:
  secret-world:
