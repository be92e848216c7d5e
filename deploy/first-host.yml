# Goes on top of docker-compose.yml, and opens the bus and the game to runtimes on other machines.
# Neither is encrypted, so the address must be one of a private network. See docs/deployment.md.
x-game: &game
  ports: ["${MINEHIVE_FIRST_HOST:?set it to this machine's address in your private network}:25565:25565"]

services:
  nats:
    ports: ["${MINEHIVE_FIRST_HOST:?set it to this machine's address in your private network}:4222:4222"]
  world: *game
  vanilla: *game
  viaproxy: *game
