// Faults of the pinned libraries, one module each. Its test in tests/body/mends fails once the library is right.

/** @type {((bot: Bot) => void)[]} */
const MENDS = [
  // First, so that what the others write passes through it.
  require('./server-switch').mendServerSwitch,
  require('./account-outages').mendAccountOutages,
  require('./chat-checksum').skipChatChecksum,
  require('./chat-key').renewChatKey,
  require('./chat-session').reopenChatSession,
  require('./command-aliases').signCommandAliases,
  require('./command-packets').chooseCommandPackets,
  require('./enchantments').learnEnchantments,
  require('./fish-buckets').mendFishBuckets,
  require('./item-components').mendItemComponents,
  require('./registry-data').fillRegistryData,
  require('./resource-packs').answerResourcePacks,
  require('./respawn-health').mendRespawnHealth,
  require('./riding').mendRiding,
  require('./seen-lines').countSeenLines,
  require('./sequence-numbers').numberActions,
  require('./smithing-window').mendSmithingWindow,
  require('./sneaking').tellOfSneaking,
  require('./stale-effects').forgetEffectsOnRespawn,
  require('./stale-surroundings').forgetSurroundings,
  require('./tick-end').sendTickEnds,
  require('./tool-speeds').mendToolSpeeds,
  require('./unreadable-items').tolerateUnreadableItems,
  require('./velocity').keepVelocities,
  require('./walking-speed').heedWalkingSpeed,
  require('./corners').stopAtCorners,
  // After the corners, so that those are looked for where the blocks really stand.
  require('./block-offsets').offsetBlocks,
  require('./climbing').climbAsVanilla,
]

/** @param {Bot} bot just created, before its plugins are loaded */
function mendLibraries(bot) {
  // mineflayer alone comes close to the 10 listeners of one packet at which Node warns of a leak.
  bot._client.setMaxListeners(30)
  for (const mend of MENDS) mend(bot)
}

module.exports = { mendLibraries }
