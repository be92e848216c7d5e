# Runtimes for a swarm whose other services run on another machine. See docs/deployment.md.
name: minehive

services:
  bot-runtime:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: [python, -P, -m, minehive._launcher.service, minehive_runtime]
    environment:
      MINEHIVE_NATS_URL: ${MINEHIVE_NATS_URL:?copy it from /secret/MINEHIVE_NATS_URL in the first host's bot-runtime}
      MINEHIVE_READY_FILE: /tmp/ready
      MINEHIVE_SERVER: ${MINEHIVE_SERVER:-world:25565}
      MINEHIVE_MINECRAFT_VERSION:
      MINEHIVE_RUNTIME_CAPACITY:
      MINEHIVE_DRAIN_SECONDS:
      MINEHIVE_CLAIMS:
      PYTHONUTF8: "1"
      PYTHONIOENCODING: utf-8:backslashreplace
    env_file:
      - { path: join.env, required: false }
    # The same names as on the first host: the swarm tells servers apart by their address.
    extra_hosts:
      - "nats=${MINEHIVE_FIRST_HOST:?set it to the first host's address in your private network}"
      - "world=${MINEHIVE_FIRST_HOST}"
      - "host.docker.internal=${MINEHIVE_FIRST_HOST}"
    healthcheck:
      test: [CMD-SHELL, "find \"$$MINEHIVE_READY_FILE\" -newermt '10 seconds ago' | grep -q ."]
      interval: 5s
      start_period: 2m
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    stop_grace_period: 30s
    logging:
      driver: json-file
      options: { max-size: 20m, max-file: "2" }
