// What right clicks do. Every other module of this folder exports some of the rules of a `UseRules`.

const fs = require('node:fs')
const path = require('node:path')

/**
 * @typedef {{player: Player, world: World, slot: number, item: string}} Hand `item` is '' for an empty one
 * @typedef {Hand & {position: Vec3, block: BlockState, face: import('../blocks/placement').Use['face']}} BlockClick
 *
 * @typedef {object} UseRules Each says whether the click was its own. Then no other rule is asked, and nothing is placed.
 * @property {(click: BlockClick) => boolean} [ofBlock] what a block does, unless the player sneaks with an item
 * @property {(click: BlockClick) => boolean} [onBlock] what an item does to a block
 * @property {(click: Hand & {mob: Mob}) => boolean} [onMob]
 * @property {(click: Hand) => boolean} [inAir] what an item does by itself, or to what the player looks at
 */

/** @type {UseRules[]} */
const RULES = fs
  .readdirSync(__dirname)
  .filter((file) => file !== path.basename(__filename))
  .map((file) => require(path.join(__dirname, file)))

/** @type {(player: Player, slot: number) => Hand} */
const handOf = (player, slot) => ({ player, world: player.world, slot, item: player.inventory.slots[slot]?.name ?? '' })

/** @type {(rule: 'ofBlock' | 'onBlock', player: Player, use: import('../blocks/placement').Use) => boolean} */
function clickBlock(rule, player, { clicked, face, slot }) {
  const click = { ...handOf(player, slot), position: clicked, block: player.world.terrain.blockAt(clicked), face }
  return RULES.some((rules) => rules[rule]?.(click))
}

/** @type {(player: Player, mob: Mob, slot: number) => boolean} */
const clickMob = (player, mob, slot) =>
  mob.isAlive && RULES.some(({ onMob }) => onMob?.({ ...handOf(player, slot), mob }))

/** @type {(player: Player, slot: number) => boolean} */
const clickAir = (player, slot) => RULES.some(({ inAir }) => inAir?.(handOf(player, slot)))

module.exports = { clickAir, clickBlock, clickMob }
