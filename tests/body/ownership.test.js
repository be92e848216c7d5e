// Whose a dropped item is, and which stacks a bot keeps apart, on made-up input.

const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Vec3 } = require('vec3')

const BODY = '../../services/bot-runtime/minehive_runtime/body'
const { allStacks, countItems, ownStacks } = require(`${BODY}/world/items/inventory`)
const { keepingOf } = require(`${BODY}/world/items/keeping`)
const { titleOf } = require(`${BODY}/senses/litter/ownership`)

const SAM = { name: 'Sam', isBot: false }
const DIAMOND = { name: 'diamond', count: 1 }
const SAMS = { whose: 'other', owner: 'Sam' }
const UNCLAIMED = { whose: 'other', owner: null }
const at = (x, z) => new Vec3(x, 0, z)
const ada = (x, z) => ({ name: 'Ada', isBot: true, position: at(x, z) })
const eve = (x, z) => ({ name: 'Eve', isBot: false, position: at(x, z) })

test('a toss is a gift only if it flew towards a bot and towards no person as near', () => {
  const tossed = (...bystanders) =>
    titleOf({ cause: 'toss', who: SAM, place: at(0, 0), bystanders }, DIAMOND, at(3, 0), () => false)
  assert.deepEqual(tossed(ada(6, 1), eve(0, 3)), { whose: 'gift', to: 'Ada' })
  assert.deepEqual(tossed(ada(0, 2)), SAMS)
  assert.deepEqual(tossed(ada(9, 0)), SAMS)
  assert.deepEqual(tossed(ada(4, 1), eve(5, 0)), SAMS)
})

test("of unknown things, only a few plain ones that lie by themselves are nobody's", () => {
  const found = (name, count, isInAHeap = false) => titleOf(undefined, { name, count }, at(0, 0), () => isInAHeap)
  assert.deepEqual(found('oak_sapling', 1), { whose: 'nobody' })
  for (const title of [found('cobblestone', 40), found('oak_sapling', 1, true), found('iron_sword', 1)]) {
    assert.deepEqual(title, UNCLAIMED)
  }
})

test("what a bot kept for a player is still that player's when the bot dies", () => {
  const origin = { cause: 'loss', who: ada(0, 0), kept: [{ owner: 'Sam', item: 'diamond' }] }
  assert.deepEqual(titleOf(origin, DIAMOND, at(0, 0), Boolean), SAMS)
  assert.deepEqual(titleOf(origin, { name: 'bread', count: 1 }, at(0, 0), Boolean), { whose: 'swarm' })
})

test("a player's enchanted pickaxe is told from the bot's own, and only it is handed back", () => {
  const enchanted = { slot: 9, name: 'iron_pickaxe', count: 1, components: [{ type: 'enchantments' }] }
  const stacks = [enchanted, { slot: 10, name: 'iron_pickaxe', count: 1 }, { slot: 11, name: 'bread', count: 7 }]
  const bot = { inventory: { slots: [...Array(9).fill(null), ...stacks], items: () => stacks } }
  const keeping = keepingOf(bot)
  keeping.add('Sam', { ...enchanted }, 1)
  keeping.add('Eve', stacks[2], 5)
  const shown = (some) => some.map(({ slot, count }) => `${count} in ${slot}`)
  assert.deepEqual(countItems(bot), { iron_pickaxe: 1, bread: 2 })
  assert.deepEqual(shown(ownStacks(bot)), ['1 in 10', '2 in 11'])
  assert.deepEqual(shown(allStacks(bot)), ['1 in 10', '7 in 11'])
  keeping.leaving.add(keeping.entries[0])
  assert.equal(allStacks(bot)[0], enchanted)
  assert.deepEqual(shown(ownStacks(bot)), ['1 in 10', '2 in 11'])
})
