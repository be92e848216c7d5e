const { entryId } = require('./protocol/registries')
const { toNbt } = require('./protocol/text')

/**
 * Delivers a line of chat. A player's carries their UUID; the console's has only a name.
 * @param {import('./world').World} world
 * @param {object} line
 * @param {{name: string, uuid?: string}} line.speaker
 * @param {'chat' | 'say_command' | 'msg_command_incoming' | 'msg_command_outgoing'} line.type
 * @param {string} line.text
 * @param {string} [line.target] whom an outgoing whisper went to
 * @param {Iterable<import('./player').Player>} audience
 */
function speak(world, { speaker, type, text, target }, audience = world.players) {
  const holder = { chatType: entryId('chat_type', type) }
  const name = toNbt(speaker.name)
  const targetName = target && toNbt(target)
  if (!speaker.uuid) {
    return world.broadcast(
      'profileless_chat',
      { message: toNbt(text), type: holder, name, target: targetName },
      audience,
    )
  }
  const fields = {
    senderUuid: speaker.uuid,
    index: 0,
    plainMessage: text,
    timestamp: BigInt(Date.now()),
    salt: 0n,
    previousMessages: [],
    filterType: 0,
    type: holder,
    networkName: name,
    networkTargetName: targetName,
  }
  world.broadcast('player_chat', fields, audience)
}

module.exports = { speak }
