// From 1.20.5 a command goes in one of two packets, and only the signed one says which lines the client has seen.
// minecraft-protocol sends the other for every command of a bot without an account, and counts the lines as reported
// all the same, so the bot's next line gets it kicked. Its whispers also arrive without their sender.

/** @typedef {{children: number[], redirectNode?: number, extraNodeData?: {name?: string, parser?: string}}} Node */

/**
 * @param {{nodes: Node[], rootIndex: number}} tree the server's
 * @param {string} name
 */
function takesMessage({ nodes, rootIndex }, name) {
  const command = nodes[rootIndex]?.children.map((i) => nodes[i]).find((node) => node?.extraNodeData?.name === name)
  if (!command) return false
  const below = new Set(command.redirectNode === undefined ? command.children : nodes[command.redirectNode]?.children)
  for (const i of below) for (const child of nodes[i]?.children ?? []) below.add(child)
  return [...below].some((i) => nodes[i]?.extraNodeData?.parser === 'minecraft:message')
}

/**
 * Chooses as the game does: the signed packet for a command with a message, whether or not there is a key to sign it.
 * @param {Bot} bot
 */
function chooseCommandPackets(bot) {
  if (!bot.supportFeature('seperateSignedChatCommandPacket')) return
  const client = bot._client
  const write = client.write.bind(client)
  let tree = { nodes: [], rootIndex: 0 }
  client.on('declare_commands', (packet) => {
    tree = packet
  })
  client.write = (name, fields) =>
    write(name === 'chat_command' && fields.acknowledged ? 'chat_command_signed' : name, fields)
  client.once('playerJoin', () => {
    const { chat } = client
    client.chat = (line) => {
      const command = line.slice(1)
      if (line.startsWith('/') && !takesMessage(tree, command.split(' ')[0])) client.write('chat_command', { command })
      else chat(line)
    }
  })
}

module.exports = { chooseCommandPackets }
