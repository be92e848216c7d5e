# One image for every minehive process; docker-compose.yml picks the command. Build it from the repository's root.
FROM node:22-bookworm-slim AS node
WORKDIR /opt/minehive
COPY package.json package-lock.json ./
RUN npm ci --omit=dev --ignore-scripts --no-audit --no-fund

FROM python:3.11-slim-bookworm
COPY --from=node /usr/local/bin/node /usr/local/bin/node
COPY --from=node /opt/minehive/node_modules /opt/minehive/node_modules
COPY requirements.lock /tmp/
RUN pip install --no-cache-dir --require-hashes --no-deps -r /tmp/requirements.lock
COPY . /tmp/source
RUN pip install --no-cache-dir --no-deps /tmp/source
# A new volume takes the owner of the folder that it is mounted on.
RUN useradd --create-home --uid 1000 minehive \
    && install -d -o minehive /data /secret /secrets/kept /secrets/brain /secrets/client /secrets/coop /secrets/gateway \
        /secrets/nats /secrets/postgres /secrets/reputation /secrets/runtime /secrets/tools /secrets/world \
        /secrets/backup /backups /volumes/world /volumes/nats
ENV NODE_BIN=/usr/local/bin/node \
    NODE_PATH=/opt/minehive/node_modules \
    MINEHIVE_NODE_MODULES=/opt/minehive/node_modules
USER minehive
WORKDIR /home/minehive
CMD ["minehive", "--help"]
