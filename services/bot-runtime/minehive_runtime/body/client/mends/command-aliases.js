// In the server's tree of commands, /tell only points to /msg. minecraft-protocol does not follow that, so it leaves
// the whisper of a bot with an account unsigned, and the server drops it.

/** @param {Bot} bot */
function signCommandAliases({ _client: client }) {
  client.prependListener('declare_commands', ({ nodes, rootIndex }) => {
    for (const i of nodes[rootIndex]?.children ?? []) {
      const { redirectNode = rootIndex } = nodes[i] ?? {}
      if (redirectNode !== rootIndex && nodes[redirectNode]) nodes[i].children = nodes[redirectNode].children
    }
  })
}

module.exports = { signCommandAliases }
