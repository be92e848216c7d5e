// mineflayer never sees that a rider has got off: that is told by a list of passengers without it. And it stops its
// ticks for as long as it thinks that the bot rides, so that whatever waits for one would wait for ever.

/** A rider's feet are this far under a boat's. */
const SEAT_DEPTH = 0.4125

/** @param {Bot} bot */
const vehicleOf = (bot) => /** @type {{vehicle?: Entity | null}} */ (bot).vehicle ?? null

/** @param {Bot} bot */
function mendRiding(bot) {
  function getOff() {
    const vehicle = vehicleOf(bot)
    if (!vehicle) return
    for (const rider of [bot, bot.entity]) Object.assign(rider, { vehicle: null })
    bot.emit('dismount', vehicle)
  }

  bot._client.on('set_passengers', ({ entityId, passengers }) => {
    const vehicle = bot.entities[entityId]
    if (!vehicle) return
    for (const rider of vehicle.passengers) if (!passengers.includes(rider.id)) Object.assign(rider, { vehicle: null })
    vehicle.passengers = vehicle.passengers.filter(({ id }) => passengers.includes(id))
    if (vehicle === vehicleOf(bot) && !passengers.includes(bot.entity.id)) getOff()
  })
  bot.on('respawn', getOff).on('entityGone', (entity) => {
    if (entity === vehicleOf(bot)) getOff()
  })

  bot.once('login', () => {
    // The only listener so far is the one that stops the ticks.
    bot.removeAllListeners('mount')
    /** @typedef {{pos: Vec3, vel: Vec3, onGround: boolean}} Rider */
    const physics = /** @type {{simulatePlayer(state: Rider, world: unknown): Rider}} */ (
      /** @type {unknown} */ (bot.physics)
    )
    const simulate = physics.simulatePlayer
    physics.simulatePlayer = (state, world) => {
      const vehicle = vehicleOf(bot)
      if (!vehicle) return simulate(state, world)
      state.pos.update(vehicle.position.offset(0, -SEAT_DEPTH, 0))
      state.vel.set(0, 0, 0)
      state.onGround = false
      return state
    }
  })
}

module.exports = { mendRiding, vehicleOf }
