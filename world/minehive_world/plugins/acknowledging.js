// A client numbers its digs, placements and uses. At the end of each tick, after the blocks that changed, it is told
// the highest number that was handled. That says nothing of success: a refusal is acknowledged just the same.

/** The statuses of the digging packet up to this one are about a block. The others are keys. */
const FINISH = 2

/** @type {Plugin} */
module.exports = (world) => {
  /** @type {Map<Player, number>} */
  const handled = new Map()
  let isDue = false

  world.on('join', (player) => {
    /** @param {{sequence: number}} packet */
    const note = ({ sequence }) => {
      if (player.hasLoaded && sequence >= 0) handled.set(player, Math.max(sequence, handled.get(player) ?? 0))
    }
    player.on('block_dig', (packet) => packet.status <= FINISH && note(packet))
    player.on('block_place', note)
    player.on('use_item', note)
  })
  world.on('leave', (player) => handled.delete(player))
  world.on('tick', () => {
    isDue = true
  })
  world.on('flush', () => {
    if (!isDue) return
    isDue = false
    for (const [player, sequenceId] of handled) player.send('acknowledge_player_digging', { sequenceId })
    handled.clear()
  })
}
