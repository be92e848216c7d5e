const assert = require('node:assert/strict')
const { test } = require('node:test')
const { waitsForBots } = require('../../services/bot-runtime/minehive_runtime/body/senses/sleepers')

/** Vanilla's rule. */
const needed = (players, percentage) => Math.max(1, Math.ceil((players * percentage) / 100))

test('bots make way whenever that would pass the night, and at 100% only then', () => {
  for (const percentage of [1, 25, 34, 50, 75, 100]) {
    for (let people = 1; people <= 6; people++) {
      for (let bots = 1; bots <= 12; bots++) {
        for (let asleep = 0; asleep <= people; asleep++) {
          const count = { asleep, needed: needed(people + bots, percentage) }
          const helps = asleep >= needed(people, percentage)
          const leaves = waitsForBots(count, { people, bots, botsAsleep: 0 })
          if (helps || percentage === 100) assert.equal(leaves, helps, String([percentage, people, bots, asleep]))
        }
      }
    }
  }
})

test('one of four people is not half, a bot in bed calls no other, and a person in the Nether does not count', () => {
  assert.equal(waitsForBots({ asleep: 1, needed: 7 }, { people: 4, bots: 10, botsAsleep: 0 }), false)
  assert.equal(waitsForBots({ asleep: 1, needed: 3 }, { people: 1, bots: 2, botsAsleep: 1 }), false)
  assert.equal(waitsForBots({ asleep: 1, needed: 11 }, { people: 2, bots: 10, botsAsleep: 0 }), true)
})
