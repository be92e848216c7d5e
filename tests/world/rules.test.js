const assert = require('node:assert/strict')
const { test } = require('node:test')
const fc = require('fast-check')
const { Vec3 } = require('vec3')
const { digRate } = require('../../world/minehive_world/breaking')
const { runConsoleCommand } = require('../../world/minehive_world/commands')
const { toss } = require('../../world/minehive_world/dropped-item')
const { applyClick } = require('../../world/minehive_world/inventory/clicks')
const { craftingTableMenu } = require('../../world/minehive_world/inventory/layouts')
const { stackLimit, stackOf } = require('../../world/minehive_world/inventory/stacks')
const { rollDrops } = require('../../world/minehive_world/loot')
const { rconSession } = require('../../world/minehive_world/protocol/rcon')
const { blockState } = require('../../world/minehive_world/terrain/block-states')
const { offlineWorld } = require('./clients')
const { rconFrame } = require('./harness')

fc.configureGlobal({ seed: 1, numRuns: 300 })
const { world, onlyPlayer } = offlineWorld()
require('../../world/minehive_world/plugins/dropped-items')(world)

// Every recipe among these keeps the total worth, so crafting must conserve it just as moving does.
const WORTH = { iron_nugget: 1, iron_ingot: 9, iron_block: 81, ender_pearl: 1e6, turtle_helmet: 1e9, saddle: 1e12 }

test('no run of clicks makes or destroys anything, or overfills a slot', async () => {
  const stacks = fc
    .tuple(fc.constantFrom('iron_nugget', 'iron_block', 'ender_pearl', 'turtle_helmet', 'saddle'), fc.nat(63))
    .map(([name, count]) => stackOf(name, 1 + (count % stackLimit({ name }))))
  const slot = fc.oneof(fc.constantFrom(-999, -1, 0, 0, 0), fc.nat(9), fc.nat(45))
  const single = fc.record({
    slot,
    mouseButton: fc.constantFrom(0, 0, 1, 1, 2, 5, 8, 40, -3),
    mode: fc.constantFrom(0, 0, 0, 1, 1, 2, 3, 4, 5, 6, 7),
  })
  const drag = fc.tuple(fc.constantFrom(0, 4, 8), fc.array(slot)).map(([kind, slots]) =>
    [[-999, 0], ...slots.map((index) => [index, 1]), [-999, 2]].map(([index, stage]) => ({
      slot: index,
      mouseButton: kind + stage,
      mode: 5,
    })),
  )
  const clicks = fc.array(fc.oneof({ arbitrary: single, weight: 5 }, drag), { minLength: 40, maxLength: 80 })
  let runsThatCrafted = 0
  await fc.assert(
    fc.property(
      fc.array(fc.option(stacks, { freq: 3 }), { minLength: 36, maxLength: 36 }),
      fc.boolean(),
      clicks,
      (slots, atTable, steps) => {
        const player = onlyPlayer(slots)
        if (atTable) player.menu = craftingTableMenu(player, 1, new Vec3(0, -60, 1))
        const { menu } = player
        const everything = () =>
          [
            ...player.inventory.slots,
            ...menu.slots.filter((other) => other.temporary).map((other) => other.get()),
            menu.carried,
            ...[...world.items].map((item) => item.stack),
          ].filter(Boolean)
        const worth = () => everything().reduce((sum, { name, count }) => sum + WORTH[name] * count, 0)
        const before = worth()
        for (const step of steps.flat()) {
          const result = menu.slots[0].get()
          if (step.slot === 0 && result && !WORTH[result.name]) continue
          applyClick(menu, step)
          assert.equal(worth(), before)
          assert.ok(everything().every((stack) => stack.count > 0 && stack.count <= stackLimit(stack)))
        }
        if (everything().some(({ name }) => name === 'iron_ingot')) runsThatCrafted++
        menu.close()
        assert.equal(worth(), before)
        assert.deepEqual([menu.carried, menu.slots[0].get(), menu.slots[1].get()], [null, null, null])
      },
    ),
  )
  assert.ok(runsThatCrafted > 10)
})

test('every recipe is recognised with any choice of ingredients, shifted or mirrored', async () => {
  await fc.assert(
    fc.property(fc.nat(), fc.nat(), fc.boolean(), (choice, shift, mirrored) => {
      for (const { result, count, shape, ingredients } of world.rules.recipes) {
        const rows = shape ?? [0, 3, 6].map((start) => ingredients.slice(start, start + 3)).filter((row) => row.length)
        const [top, left] = [shift % (4 - rows.length), shift % (4 - rows[0].length)]
        const grid = Array(9).fill(null)
        for (const [y, row] of rows.entries()) {
          for (const [x, choices] of (mirrored ? row.toReversed() : row).entries()) {
            if (choices.length) grid[(top + y) * 3 + left + x] = stackOf(choices[(choice + x + y) % choices.length], 1)
          }
        }
        assert.deepEqual(world.recipes.resultOf(grid), stackOf(result, count))
      }
    }),
    { numRuns: 10 },
  )
})

test('any command line gets an answer and never a fault', async (t) => {
  const faults = t.mock.method(console, 'error', () => {})
  const valid = [
    'give Al stone_axe[damage=3] 2',
    'clear @a[name=!Bo,limit=1,sort=nearest] #logs 0',
    'tp Al 1 ~2 3.5 90 0',
    'tp @p Al',
    'setblock 1 -60 ~ oak_log[axis=x] destroy',
    'fill 0 -60 0 2 -59 2 stone replace #dirt',
    'gamemode creative @r',
    'list uuids',
    'kick Al go away',
    'op @a',
    'deop Al',
    'say hi',
    'tell Al hi',
    'data get entity Al Inventory[{Slot:0b}].id',
    'data get entity @n Pos[1]',
    'execute if block 0 0 0 air unless block ~ ~ ~ dirt run seed',
    'kill @e[type=item,x=1,y=2,z=3,distance=1..9]',
    `summon sheep ~ ~1 ~ {NoAI:1b,Health:2.5f,CustomName:'{"text":"Bo"}',Tags:["a"],Color:3,Rotation:[9f,0f]}`,
    'summon item 1 2 3 {Item:{id:"minecraft:stick",count:2},Motion:[0.1,0.0,0.0]}',
    'setblock 3 -60 3 chest{Items:[{Slot:1b,id:"apple"}],lock:{items:["stick"]}} destroy',
    'data get block 3 -60 3 Items[0].id',
    'item replace block 3 -60 3 container.2 with coal 5',
    'item replace entity Al armor.head with iron_helmet[damage=3]',
    'effect give Al poison 10 2 true',
    'effect clear @a poison',
    'damage Al 30.5 player_attack by Al',
    'execute unless entity @e[tag=a,x=0,dx=3] run time add 1.5d',
    'weather thunder 30s',
    'gamerule randomTickSpeed 3',
    'difficulty hard',
    'forceload add 0 0 31 ~',
    'spawnpoint Al 1 2 3',
    'tick query',
  ]
  const odd = [
    'constructor',
    '__proto__',
    '"',
    '[',
    ']',
    '{',
    '=',
    ',',
    '.',
    '..',
    '-',
    '~',
    '@',
    '#',
    ' ',
    '9'.repeat(400),
    'air',
  ]
  const edit = fc.tuple(
    fc.nat(),
    fc.nat(6),
    fc.oneof(fc.constantFrom(...odd), fc.string({ unit: 'grapheme', maxLength: 3 })),
  )
  await fc.assert(
    fc.property(fc.constantFrom(...valid), fc.array(edit, { maxLength: 3 }), (start, edits) => {
      onlyPlayer([stackOf('oak_log', 3)])
      const line = edits.reduce(
        (text, [at, cut, extra]) =>
          text.slice(0, at % (text.length + 1)) + extra + text.slice((at % (text.length + 1)) + cut),
        start,
      )
      const reply = runConsoleCommand(world, line)
      assert.doesNotMatch(reply, edits.length ? /unexpected error|undefined|NaN/ : /<--\[HERE]/)
    }),
    { numRuns: 5000 },
  )
  assert.equal(faults.mock.callCount(), 0)
})

const textOf = (frame) => frame.toString('utf8', 12, frame.length - 2)

test('RCON replies arrive whole, in frames of at most 4096 characters', async () => {
  await fc.assert(
    fc.property(fc.integer(), fc.stringMatching(/^[a-zé ]{0,40}$/), fc.nat(400), (id, command, repeats) => {
      const answer = rconSession('secret', (line) => line.repeat(repeats))
      assert.deepEqual(answer(rconFrame(id, 3, 'secret')), [rconFrame(id, 2, '')])
      const frames = answer(rconFrame(id, 2, command))
      assert.equal(frames.map(textOf).join(''), command.repeat(repeats))
      assert.ok(frames.length > 0 && frames.every((frame) => textOf(frame).length <= 4096))
      assert.deepEqual(
        frames,
        frames.map((frame) => rconFrame(id, 0, textOf(frame))),
      )
    }),
  )
})

test('RCON runs nothing without the password, whatever it is sent', async () => {
  const frames = fc.tuple(fc.integer(), fc.nat(4), fc.string()).map((parts) => rconFrame(...parts))
  await fc.assert(
    fc.property(fc.array(fc.oneof(frames, fc.uint8Array().map(Buffer.from))), (reads) => {
      const answer = rconSession('secret', () => assert.fail('a command was run'))
      for (const read of reads) answer(read)
      assert.deepEqual(answer(rconFrame(7, 2, 'list')), [rconFrame(-1, 2, '')])
    }),
  )
})

test('RCON hangs up unless a read is exactly one frame of at most 1460 bytes', async () => {
  const answer = rconSession('secret', () => '')
  await fc.assert(
    fc.property(fc.string(), fc.nat(), (text, cut) => {
      const frame = rconFrame(1, 2, text)
      assert.equal(answer(frame.subarray(0, cut % frame.length)), null)
      assert.equal(answer(Buffer.concat([frame, frame])), null)
    }),
  )
  assert.notEqual(answer(rconFrame(1, 2, 'x'.repeat(1446))), null)
  assert.equal(answer(rconFrame(1, 2, 'x'.repeat(1447))), null)
  assert.deepEqual(answer(rconFrame(5, 100, '')), [rconFrame(5, 0, 'Unknown request 64')])
})

test("dig times are vanilla's", () => {
  const ticks = (block, tool, more) =>
    Math.ceil(
      1 /
        digRate(
          blockState(block),
          { tool: tool && stackOf(tool, 1), onGround: true, underWater: false, ...more },
          world.rules,
        ) -
        1e-9,
    )
  assert.deepEqual(
    [
      ticks('oak_log', null),
      ticks('stone', null),
      ticks('stone', 'wooden_pickaxe'),
      ticks('iron_ore', 'wooden_pickaxe'),
      ticks('iron_ore', 'stone_pickaxe'),
      ticks('obsidian', 'diamond_pickaxe'),
      ticks('dirt', null, { onGround: false, underWater: true }),
      ticks('bedrock', 'diamond_pickaxe'),
    ],
    [60, 150, 23, 150, 23, 188, 375, Infinity],
  )
})

test('leaves drop a sapling about one time in twenty, and never themselves', () => {
  const names = Array.from({ length: 20_000 }, () => rollDrops(blockState('oak_leaves'), world.rules))
    .flat()
    .map(({ name }) => name)
  assert.ok(!names.includes('oak_leaves'))
  assert.ok(Math.abs(names.filter((name) => name === 'oak_sapling').length - 1000) < 250)
})

test('gravel drops one thing: flint about one time in ten, and else itself', () => {
  const drops = Array.from({ length: 5000 }, () => rollDrops(blockState('gravel'), world.rules))
  assert.ok(drops.every((stacks) => stacks.length === 1))
  assert.ok(Math.abs(drops.filter(([{ name }]) => name === 'flint').length - 500) < 150)
})

test('level tosses land 2.4 to 4.3 blocks away, and vanish after five minutes', () => {
  const player = onlyPlayer()
  player.chunks.add('0,0')
  const items = Array.from({ length: 20 }, () => toss(player, stackOf('saddle', 1)))
  for (let tick = 1; tick < 6000; tick++) world.emit('tick')
  assert.equal(world.items.size, 20)
  // From z=0.5. The vertical jitter gives 2.6 to 4.0 blocks, and the drift changes the speed of 0.3 by up to 0.02.
  for (const { position } of items) assert.ok(position.y === -60 && position.z > 2.9 && position.z < 4.8, `${position}`)
  world.emit('tick')
  assert.equal(world.items.size, 0)
})

test('nobody can take a tossed item for 40 ticks, and then the thrower can too', () => {
  const player = onlyPlayer()
  player.chunks.add('0,0')
  player.pitch = 90
  toss(player, stackOf('bread', 5))
  for (let tick = 1; tick < 40; tick++) world.emit('tick')
  assert.equal(player.inventory.held, null)
  world.emit('tick')
  assert.deepEqual(player.inventory.held, stackOf('bread', 5))
})

test('a fault in a packet handler is reported, and costs that player the connection', (t) => {
  const faults = t.mock.method(console, 'error', () => {})
  const player = onlyPlayer()
  player.on('use_item', () => assert.fail('a fault'))
  player.client.emit('use_item', {})
  assert.match(faults.mock.calls[0].arguments[0], /Al's use_item packet/)
  assert.equal(world.players.size, 0)
})
