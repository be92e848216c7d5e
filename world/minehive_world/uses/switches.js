// Redstone parts that a click sets. Nothing is powered by them.

const { withProperties } = require('../terrain/block-states')

/** @type {Record<string, [string, string[]] | undefined>} the property that a click moves on, and its values in turn */
const SETTINGS = {
  lever: ['powered', ['false', 'true']],
  repeater: ['delay', ['1', '2', '3', '4']],
  comparator: ['mode', ['compare', 'subtract']],
  note_block: ['note', Array.from({ length: 25 }, (_, note) => String(note))],
  daylight_detector: ['inverted', ['false', 'true']],
}

/** @type {UseRules} */
module.exports = {
  ofBlock({ player, world, position, block }) {
    const setting = SETTINGS[block.name]
    if (!setting || (!player.mayBuild && block.name !== 'lever')) return false
    const [key, values] = setting
    const next = values[(values.indexOf(block.properties[key]) + 1) % values.length]
    world.terrain.setBlock(position, withProperties(block, { [key]: next }))
    return true
  },
}
