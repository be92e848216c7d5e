/**
 * Reports what other players say. The sender is the packet's UUID; the text is never read for one.
 * @param {import('mineflayer').Bot} bot
 * @param {(line: {uuid: string, name: string, text: string, whisper: boolean}) => void} onLine
 */
function hearChat(bot, onLine) {
  bot._client.on('player_chat', ({ senderUuid: uuid, plainMessage: text, type }) => {
    const name = Object.values(bot.players).find((player) => player.uuid === uuid)?.username
    if (name === undefined || name === bot.username) return
    const { chatFormattingById } = /** @type {any} */ (bot.registry)
    const kind = chatFormattingById?.[type.chatType ?? type]?.name ?? ''
    if (!kind.endsWith('_outgoing')) onLine({ uuid, name, text, whisper: kind === 'minecraft:msg_command_incoming' })
  })
}

module.exports = { hearChat }
