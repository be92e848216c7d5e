// From 1.21.2 a client ends each tick with `tick_end`, which mineflayer never sends. 26.3 kicks for two positions
// without one between them, and anti-cheat plugins for any two moves.

const MOVES = new Set(['position', 'position_look', 'look', 'flying'])
// A system call a tick is dear in a swarm. So the ends of ticks without a move wait for the next packet, which for a
// bot at rest is the position that it reports once a second.
const MOST_HELD_BACK = 20

/** @param {Bot} bot */
function sendTickEnds(bot) {
  if (!bot.supportFeature(/** @type {any} */ ('sendsClientTickEndPacket'))) return
  const client = bot._client
  const write = client.write.bind(client)
  let heldBack = 0
  let isTicking = false
  let hasMoved = false

  function sendHeldBack() {
    for (; heldBack > 0; heldBack--) if (client.state === 'play') write('tick_end', {})
  }

  function endTick() {
    if (++heldBack >= MOST_HELD_BACK || hasMoved) sendHeldBack()
    hasMoved = false
  }

  function endPhysicsTick() {
    if (isTicking) endTick()
    isTicking = false
  }

  client.write = (name, params) => {
    const isMove = MOVES.has(name)
    // Moves are also sent outside of physics, as in answer to a teleport.
    if (isMove && hasMoved) endTick()
    sendHeldBack()
    hasMoved ||= isMove
    write(name, params)
  }
  // The tick's move follows this event at once, and so does the next tick when physics has to catch up.
  bot.on('physicsTick', () => {
    endPhysicsTick()
    isTicking = true
    process.nextTick(endPhysicsTick)
  })
}

module.exports = { sendTickEnds }
