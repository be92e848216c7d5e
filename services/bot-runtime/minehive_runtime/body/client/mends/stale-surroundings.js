// In another dimension a client starts with no entities and no weather. mineflayer keeps both, unless it is told of each.

/** @param {Bot} bot */
function forgetSurroundings(bot) {
  let world = ''
  /** @param {{worldState?: {name: string}, worldName?: string}} packet */
  const worldOf = ({ worldState, worldName }) => String(worldState?.name ?? worldName)
  const client = /** @type {import('node:events').EventEmitter} */ (bot._client)
  client.on('login', (packet) => {
    world = worldOf(packet)
  })
  client.on('respawn', (packet) => {
    if (worldOf(packet) === world) return
    world = worldOf(packet)
    const entityIds = Object.values(bot.entities).flatMap((entity) => (entity === bot.entity ? [] : entity.id))
    client.emit('entity_destroy', { entityIds })
    Object.assign(bot, { isRaining: false, rainState: 0, thunderState: 0 })
  })
}

module.exports = { forgetSurroundings }
