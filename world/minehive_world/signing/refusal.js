/** Why a player's line is not delivered. Its message is the key of vanilla's text. */
class ChatRefusal extends Error {
  /** Vanilla kicks for some faults. For the others it drops the line and tells its sender. */
  get isKick() {
    return this.message.startsWith('multiplayer.disconnect.')
  }
}

exports.ChatRefusal = ChatRefusal
