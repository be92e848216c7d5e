// mineflayer answers a resource pack with its id as an object, which is written as zeroes, so Paper waits for ever.
// It leaves a pack that comes during play unanswered, and plugins hold or kick such a player.

/**
 * A bot has no use for a pack, so it reports each as loaded and downloads none.
 * @param {Bot} bot
 */
function answerResourcePacks(bot) {
  const client = bot._client
  const write = client.write.bind(client)
  client.write = (name, fields) =>
    write(name, name === 'resource_pack_receive' ? { ...fields, uuid: fields.uuid?.toString() } : fields)
  bot.on('resourcePack', () => {
    if (client.state === 'play') bot.acceptResourcePack()
  })
}

module.exports = { answerResourcePacks }
