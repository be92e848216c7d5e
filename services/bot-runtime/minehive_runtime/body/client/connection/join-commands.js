/** As in the chat queue, which takes over afterwards. A plugin also needs a moment to notice a new player. */
const GAP_MS = 1300

/** A profile's commands for joining. They cannot wait for the arrival, which a login plugin holds up until it has them. */
class JoinCommands {
  #left
  #dueAt = Infinity
  #client

  /**
   * @param {import('minecraft-protocol').Client} client
   * @param {string[]} lines may hold secrets
   */
  constructor(client, lines) {
    this.#client = client
    this.#left = [...lines]
    this.isDone = lines.length === 0
    /** How much longer they make a login. */
    this.ms = this.isDone ? 0 : (lines.length + 1) * GAP_MS
  }

  /** Call it often while the server takes commands. The last one gets a gap too, to take effect. */
  advance() {
    const now = performance.now()
    if (this.#dueAt === Infinity) this.#dueAt = now + GAP_MS
    if (this.isDone || now < this.#dueAt) return
    this.#dueAt = now + GAP_MS
    const line = this.#left.shift()
    if (line === undefined) this.isDone = true
    else this.#client.chat(line)
  }
}

module.exports = { JoinCommands }
