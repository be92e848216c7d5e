// Preloaded into each runtime's Node by claims.py. It knows nothing of claims: it notes each packet that begins a dig,
// and for how long a bot walks to a block or works on it.

const { appendFileSync } = require('node:fs')
const mining = require('../services/bot-runtime/minehive_runtime/body/skills/gather/mining')

const START_DIGGING = 0
const now = () => Number(process.hrtime.bigint()) / 1e9
/** @type {WeakSet<object>} */
const tapped = new WeakSet()

/** @param {object} record */
const note = (record) => appendFileSync(String(process.env.CLAIMS_LOG), `${JSON.stringify(record)}\n`)

/** @param {import('../services/bot-runtime/minehive_runtime/body/core/task').Task} task */
function tap({ bot, terrain }) {
  if (tapped.has(bot)) return
  tapped.add(bot)
  const write = bot._client.write.bind(bot._client)
  bot._client.write = (name, packet) => {
    if (name === 'block_dig' && packet.status === START_DIGGING && terrain.atPoint(packet.location).log) {
      note({ kind: 'dig', bot: bot.username, block: String(packet.location), start: now(), end: now() })
    }
    write(name, packet)
  }
}

for (const name of /** @type {const} */ (['approach', 'mine'])) {
  /** @type {Function} */
  const original = mining[name]
  /** @type {(...args: Parameters<typeof mining.approach | typeof mining.mine>) => Promise<any>} */
  const timed = (task, block, more) => {
    tap(task)
    const record = { kind: 'go', bot: task.bot.username, block: `${block.x},${block.y},${block.z}`, start: now() }
    return original(task, block, more).finally(() => note({ ...record, end: now() }))
  }
  mining[name] = timed
}
