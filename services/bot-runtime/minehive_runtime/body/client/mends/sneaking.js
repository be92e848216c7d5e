// From 1.21.3 mineflayer tells of sneaking with `player_input` alone, but until 1.21.6 a server goes by `entity_action`.

/** @param {Bot} bot */
function tellOfSneaking(bot) {
  const client = bot._client
  const write = client.write.bind(client)
  client.write = (name, params) => {
    if (name === 'player_input' && 'shift' in params.inputs && bot.registry.version['<']('1.21.6')) {
      const actionId = params.inputs.shift ? 'start_sneaking' : 'stop_sneaking'
      write('entity_action', { entityId: bot.entity.id, actionId, jumpBoost: 0 })
    }
    write(name, params)
  }
}

module.exports = { tellOfSneaking }
