// A client numbers its digs, placements and uses in one rising row, and the server acknowledges them by number.
// mineflayer counts only the uses and gives all else a 0, so no acknowledgement can be matched.

const [START, FINISH] = [0, 2]

/** @type {WeakMap<object, number>} */
const lastNumbers = new WeakMap()

/** @param {Bot} bot */
function numberActions(bot) {
  const client = bot._client
  const write = client.write.bind(client)
  client.write = (name, params) => {
    const isDig = name === 'block_dig' && (params.status === START || params.status === FINISH)
    if (!isDig && name !== 'block_place' && name !== 'use_item') return write(name, params)
    const sequence = lastSequence(bot) + 1
    lastNumbers.set(bot, sequence)
    write(name, { ...params, sequence })
  }
}

/** @param {Bot} bot */
const lastSequence = (bot) => lastNumbers.get(bot) ?? 0

module.exports = { lastSequence, numberActions }
