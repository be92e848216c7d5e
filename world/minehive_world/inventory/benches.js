// The windows of blocks that turn a few inputs into one result, and keep nothing.

const { chance } = require('../chance')
const { addLevels } = require('../living/experience')
const { blockState } = require('../terrain/block-states')
const { forge } = require('./anvil')
const { packSlots } = require('./layouts')
const { Menu } = require('./menu')
const { stackLimit, stackOf, withCount } = require('./stacks')

/**
 * @typedef {object} Bench
 * @property {RegExp} blocks
 * @property {Held[]} inputs
 * @property {((stack: Stack) => boolean)[]} takes what each input's slot holds
 * @property {(stack: Stack) => boolean} [isShiftedIn] if that is less than the slots hold
 * @property {() => void} [onChange] of an input
 * @property {() => Held} result
 * @property {() => boolean} [mayTake]
 * @property {() => void} [useUp] by default one of each input
 * @property {() => number[]} [properties]
 * @property {(button: number) => void} [press]
 */

/**
 * The inputs, the result, the pack and the hotbar.
 * @type {(player: Player, id: number, position: Vec3, bench: Bench) => Menu}
 */
function benchMenu(player, id, position, bench) {
  const { inputs, takes, onChange = () => {}, isShiftedIn = () => true } = bench
  const [pack, hotbar, end] = [1, 28, 37].map((offset) => inputs.length + offset)
  const menu = new Menu(player, {
    id,
    isUsable: () => player.canReach(position, 4) && bench.blocks.test(player.world.terrain.blockAt(position).name),
    shiftTargets(index, stack) {
      if (index < pack) return [{ from: pack, to: end, backwards: index === inputs.length }]
      if (isShiftedIn(stack) && takes.some((test) => test(stack))) return [{ from: 0, to: inputs.length }]
      return [index < hotbar ? { from: hotbar, to: end } : { from: pack, to: hotbar }]
    },
    properties: bench.properties,
    press: bench.press,
  })
  function useUpOneOfEach() {
    for (const [index, stack] of inputs.entries()) inputs[index] = stack && withCount(stack, stack.count - 1)
  }
  menu.slots = [
    ...takes.map((test, index) => ({
      temporary: true,
      room: (/** @type {Stack} */ stack) => (test(stack) ? stackLimit(stack) : 0),
      get: () => inputs[index],
      set(/** @type {Held} */ stack) {
        inputs[index] = stack
        onChange()
      },
    })),
    {
      room: () => 0,
      get: bench.result,
      set() {},
      mayTake: bench.mayTake,
      onTake() {
        const { useUp = useUpOneOfEach } = bench
        useUp()
        onChange()
      },
    },
    ...packSlots(player),
  ]
  return menu
}

/** @type {(player: Player, id: number, position: Vec3) => Menu} */
function stonecutterMenu(player, id, position) {
  const { stonecutting } = player.world.rules
  /** @type {Held[]} */
  const inputs = [null]
  const cuts = () => Object.entries(stonecutting[inputs[0]?.name ?? ''] ?? {})
  let chosen = -1
  /** @type {string | undefined} */
  let block
  return benchMenu(player, id, position, {
    blocks: /^stonecutter$/,
    inputs,
    takes: [() => true],
    isShiftedIn: ({ name }) => name in stonecutting,
    onChange() {
      if (inputs[0]?.name !== block) chosen = -1
      block = inputs[0]?.name
    },
    result: () => (chosen < 0 ? null : stackOf(...cuts()[chosen])),
    properties: () => [chosen],
    press(button) {
      if (cuts()[button]) chosen = button
    },
  })
}

const [TEMPLATE, INGOT] = ['netherite_upgrade_smithing_template', 'netherite_ingot']

/**
 * The template 0, the gear 1 and the ingot 2. Trims are not applied.
 * @type {(player: Player, id: number, position: Vec3) => Menu}
 */
function smithingMenu(player, id, position) {
  const { smithing } = player.world.rules
  /** @type {Held[]} */
  const inputs = [null, null, null]
  return benchMenu(player, id, position, {
    blocks: /^smithing_table$/,
    inputs,
    takes: [({ name }) => name === TEMPLATE, ({ name }) => name in smithing, ({ name }) => name === INGOT],
    result: () => (inputs[0] && inputs[1] && inputs[2] ? { ...inputs[1], name: smithing[inputs[1].name] } : null),
  })
}

const DAMAGE_CHANCE = 0.12
const LONGEST_NAME = 50
/** @type {Record<string, string>} */
const WEARS_TO = { anvil: 'chipped_anvil', chipped_anvil: 'damaged_anvil', damaged_anvil: 'air' }

/** @type {(player: Player, id: number, position: Vec3) => Menu} */
function anvilMenu(player, id, position) {
  const { terrain } = player.world
  /** @type {Held[]} */
  const inputs = [null, null]
  let typed = ''
  const isCreative = () => player.gameMode === 'creative'
  const outcome = () => forge(inputs[0], inputs[1], typed, isCreative())
  const menu = benchMenu(player, id, position, {
    blocks: /anvil$/,
    inputs,
    takes: [() => true, () => true],
    result: () => outcome().result,
    properties: () => [outcome().cost],
    mayTake: () => isCreative() || player.experience.level >= outcome().cost,
    useUp() {
      const { cost, used } = outcome()
      inputs.splice(0, 2, null, inputs[1] && withCount(inputs[1], inputs[1].count - used))
      if (isCreative()) return
      addLevels(player, -cost)
      const { name, properties } = terrain.blockAt(position)
      if (chance(DAMAGE_CHANCE)) terrain.setBlock(position, blockState(WEARS_TO[name], properties))
    },
  })
  menu.rename = (name) => {
    if (name.length <= LONGEST_NAME) typed = name
  }
  return menu
}

module.exports = { anvilMenu, INGOT, TEMPLATE, smithingMenu, stonecutterMenu }
