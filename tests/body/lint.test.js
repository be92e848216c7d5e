const assert = require('node:assert/strict')
const { test } = require('node:test')
const fc = require('fast-check')
const { lint } = require('../../services/bot-runtime/minehive_runtime/body/sandbox/lint')

const OFFERED = {
  globals: ['skills', 'world', 'bot', 'log', 'Promise'],
  members: { skills: ['log', 'wait', 'stay'], world: ['getPosition', 'isClearPath'], bot: ['entity'] },
  promising: ['skills.wait', 'skills.stay', 'world.isClearPath'],
}
const found = (code) => lint(code, OFFERED, ['skills.stay']).map(({ line, text }) => `${line}: ${text}`)

test('sound code passes', () => {
  for (const code of [
    'await skills.wait(bot, 1); skills.log(bot, world.getPosition(bot)); return',
    'await Promise.all([1, 2].map((n) => skills.wait(bot, n)))',
    'async function main(bot) { return skills.wait(bot.anything) }\nawait main(bot)',
    'const skills = { own() {} }; skills.own()',
    'const { wait } = skills; for (const { x } of []) await wait(x)',
    'async function twice(work) { work(); work() }\nawait twice(log)',
    'later(); function later() {} // skills.buildCastle()',
  ]) {
    assert.deepEqual(found(code), [], code)
  }
})

test('each fault is named with its line', () => {
  for (const [code, problem] of [
    ['log(1)\nlog(', '2: Syntax error: Unexpected token.'],
    ['})(); (async () => {', '1: Syntax error: Unexpected token.'],
    ['{ let a }\nlog(a)\nlog(a)', '2: a is not defined.'],
    ['await skills.buildCastle(bot)', '1: There is no skills.buildCastle.'],
    ['await skills?.["buildCastle"](bot)', '1: There is no skills.buildCastle.'],
    ['const { buildCastle } = skills', '1: There is no skills.buildCastle.'],
    ['bot.pathfinder.goto()', '1: There is no bot.pathfinder.'],
    ['await skills.stay(bot)', '1: skills.stay is blocked for this bot (blocked_actions).'],
    ['skills.wait(bot, 1)', '1: await is missing before skills.wait.'],
    ['if (!world.isClearPath(bot)) return', '1: await is missing before world.isClearPath.'],
    ['log(world.isClearPath(bot) ? 1 : 2)', '1: await is missing before world.isClearPath.'],
    ['const main = async () => {}\nmain()', '2: await is missing before main.'],
    ['(async () => {})()', '1: await is missing before the async function.'],
    ['[1].forEach(async () => {})', '1: forEach does not await its function. Use for...of.'],
    ['[1].forEach((n) => skills.wait(bot, n))', '1: forEach does not await its function. Use for...of.'],
    ['await import("fs")', '1: Nothing can be imported.'],
  ]) {
    assert.deepEqual(found(code), [problem], code)
  }
})

test('code that is nested too deeply is refused', () => {
  assert.equal(found(`${'['.repeat(20_000)}${']'.repeat(20_000)}`).length, 1)
})

test('any text gets a verdict whose lines exist', async () => {
  const words = 'await async const for of class x skills bot wait . ?. , ; = => ... ( ) [ ] { } () {} ` " # \n'.split(
    ' ',
  )
  const programs = fc.array(fc.constantFrom(...words), { maxLength: 8 }).map((parts) => parts.join(' '))
  const hasLines = (code) => lint(code, OFFERED, []).every(({ line }) => line >= 1 && line <= code.split('\n').length)
  await fc.assert(fc.property(programs, hasLines), { seed: 1, numRuns: 3000 })
})
