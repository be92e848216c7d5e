// A player who has not answered one keep-alive when the next is due is kicked. A server that hangs sends none
// meanwhile, so it kicks nobody for that.

const { translated } = require('../protocol/text')

const INTERVAL_MS = 15_000

/** @type {Plugin} */
module.exports = (world) => {
  /** @type {WeakMap<Player, {sentAt: number, isPending: boolean}>} */
  const challenges = new WeakMap()

  world.on('join', (player) => {
    const challenge = { sentAt: performance.now(), isPending: false }
    challenges.set(player, challenge)
    player.on('keep_alive', () => {
      challenge.isPending = false
    })
  })
  world.on('tick', () => {
    const now = performance.now()
    for (const player of world.players) {
      const challenge = challenges.get(player)
      if (!challenge || now - challenge.sentAt < INTERVAL_MS) continue
      if (challenge.isPending) player.kick(translated('disconnect.timeout'))
      else player.send('keep_alive', { keepAliveId: Math.floor(now) })
      Object.assign(challenge, { sentAt: now, isPending: true })
    }
  })
}
