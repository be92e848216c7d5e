const { entryId } = require('./protocol/registries')
const { toNbt, translated } = require('./protocol/text')
const { SignedChat } = require('./signing/signed-chat')

/** @type {WeakMap<Player, SignedChat>} */
const chats = new WeakMap()

/** @param {Player} player */
function chatOf(player) {
  const chat = chats.get(player) ?? new SignedChat(player.uuid)
  chats.set(player, chat)
  return chat
}

/**
 * Delivers a line of chat. As in vanilla, only what came in a player's chat packet or signed command carries their
 * UUID. Bare text, which is the console's or an unsigned command's, has only a name.
 * @param {World} world
 * @param {object} speech
 * @param {string} speech.speaker
 * @param {'chat' | 'say_command' | 'msg_command_incoming' | 'msg_command_outgoing'} speech.type
 * @param {import('./signing/signed-chat').Line | string} speech.line
 * @param {string} [speech.target] whom an outgoing whisper went to
 * @param {Iterable<Player>} audience
 */
function speak(world, { speaker, type, line, target }, audience = world.everyone) {
  const holder = { chatType: entryId('chat_type', type) }
  const name = toNbt(speaker)
  const targetName = target && toNbt(target)
  if (typeof line === 'string') {
    return world.broadcast(
      'profileless_chat',
      { message: toNbt(line), type: holder, name, target: targetName },
      audience,
    )
  }
  for (const player of [...audience]) {
    const chat = chatOf(player)
    const fields = chat.relay(line)
    player.send('player_chat', { ...fields, type: holder, networkName: name, networkTargetName: targetName })
    if (chat.isOverdue) player.kick(translated('multiplayer.disconnect.too_many_pending_chats'))
  }
}

module.exports = { chatOf, speak }
