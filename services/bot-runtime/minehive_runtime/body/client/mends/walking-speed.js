// Speed, slowness and powder snow reach a client as an attribute. mineflayer files it under the protocol's name, or
// before 1.20.5 under none, and physics looks for it under the game data's name.

/** Physics adds sprinting itself, and knows the server's modifier only by the id that it had before 1.21. */
const SPRINTING = 'minecraft:sprinting'
const KEEPS_ATTRIBUTES = 1

/** @typedef {{key?: string, name?: string, value: number, modifiers: {uuid: string}[]}} Attribute */

/** @param {Bot} bot */
function heedWalkingSpeed(bot) {
  /** @param {Attribute | undefined} speed */
  function setSpeed(speed) {
    const entity = /** @type {any} */ (bot.entity)
    entity.attributes = { ...entity.attributes, [/** @type {any} */ (bot.physics).movementSpeedAttribute]: speed }
  }

  bot.once('login', () => {
    bot._client.on('entity_update_attributes', (/** @type {{entityId: number, properties: Attribute[]}} */ packet) => {
      if (packet.entityId !== bot.entity.id) return
      const speed = packet.properties.find(({ key, name }) => /\bmovement_speed$/.test(key ?? name ?? ''))
      if (speed) setSpeed({ value: speed.value, modifiers: speed.modifiers.filter(({ uuid }) => uuid !== SPRINTING) })
    })
    // The server does not say that a death has ended the effects.
    bot._client.on('respawn', ({ copyMetadata }) => {
      if (!(copyMetadata & KEEPS_ATTRIBUTES)) setSpeed(undefined)
    })
  })
}

module.exports = { heedWalkingSpeed }
