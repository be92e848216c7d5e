const { Failure } = require('../../core/task')
const { amounts } = require('../../core/words')
const { animalTarget } = require('../../world/claims/claims')
const { creaturesWithin, isAlive, isMonster, reasonToSpare } = require('../../world/creatures')
const { shoots } = require('../../world/foes')
const { watchDrops } = require('../../world/items/drops')
const { countItems, isEmpty, surplus } = require('../../world/items/inventory')
const { fetchDrops } = require('../gather/fetch-drops')
const { fight } = require('./melee')
const { takeShield } = require('./parrying')

const SEARCH_RANGE = 24
const CHASE_RANGE = 56
const LOOT_MS = 500

/**
 * @param {Task} task
 * @param {number} id
 */
function creatureById({ bot }, id) {
  const creature = bot.entities[id]
  if (creature && isAlive(bot, creature)) return creature
  throw new Failure('not_seen', 'The creature is gone.')
}

/**
 * @param {TaskOf<'attack'>} task
 * @param {string} type
 * @param {boolean} spare
 */
function nearestOfType(task, type, spare) {
  const { bot, body } = task
  const all = creaturesWithin(bot, SEARCH_RANGE).filter(({ name }) => name === type)
  if (all.length === 0) throw new Failure('none_nearby', `There is no ${type} within ${SEARCH_RANGE} blocks.`)
  const found = body.claims.freeFirst(all, animalTarget).find((creature) => !spare || !reasonToSpare(body, creature))
  if (found) return found
  const why = `The nearest ${type} ${reasonToSpare(body, all[0])}, and no other may be attacked.`
  throw task.failure('spared', `${why} To attack it anyway, write !attack("${type}", false)`)
}

/**
 * Monsters are not claimed, since help against them is welcome.
 * @param {TaskFailing<'got_away'>} task
 * @param {Entity} target
 * @returns {Promise<boolean | null>} whether it was killed; null if it turned out to be another's
 */
async function hunt(task, target) {
  const { claims } = task.body
  if (!isMonster(target)) {
    claims.set(animalTarget(target))
    if (!(await claims.confirm(task, target.position))) return null
  }
  return (await fight(task, target, CHASE_RANGE, () => claims.isLost)) || (claims.isLost ? null : false)
}

/** @type {Skill<'attack'>} */
async function attack(task, { id, type = '', spare }) {
  const { bot, body } = task
  let target = id === undefined ? nearestOfType(task, type, spare) : creatureById(task, id)
  const before = countItems(bot)
  const gained = () => surplus(countItems(bot), before)
  let killed = false
  // Once the mob is dead, running this again would kill a second.
  task.report(
    () => ({ killed, gained: gained() }),
    () => (killed ? null : { id: target.id }),
  )
  const loot = watchDrops(bot, () => target.position, 2)
  try {
    for (;;) {
      // Without a type there is no other to turn to here, but the hunting mode soon finds one.
      await body.claims.outwait(task, animalTarget(target), type ? undefined : 0)
      const outcome = isAlive(bot, target) && !body.claims.rival(animalTarget(target)) ? await hunt(task, target) : null
      killed = outcome === true
      if (outcome !== null) break
      target = type ? nearestOfType(task, type, spare) : creatureById(task, target.id)
    }
    if (!killed) throw task.failure('got_away', `The ${target.name} vanished.`)
    await task.until(() => loot.seen.length > 0, LOOT_MS)
  } finally {
    loot.close()
  }
  await fetchDrops(task, loot.seen)
  await body.windows.confirm(task)
  return `Killed the ${target.name}${isEmpty(gained()) ? '' : ` and gained ${amounts(gained())}`}.`
}

/** @type {Skill<'attackPlayer'>} */
async function attackPlayer(task, { player }) {
  const target = creaturesWithin(task.bot, SEARCH_RANGE).find(({ username }) => username === player)
  if (!target) throw new Failure('not_seen', `${player} is not within ${SEARCH_RANGE} blocks.`)
  if (!(await fight(task, target, SEARCH_RANGE))) throw task.failure('got_away', `${player} got away.`)
  return `Killed ${player}.`
}

/** @type {Skill<'defend'>} */
async function defend(task, { id, may_shoot, may_take_shield }) {
  const target = task.bot.entities[id]
  if (!target) return 'The attacker is gone.'
  if (may_take_shield && shoots(target)) await takeShield(task)
  const isDead = await fight(task, target, SEARCH_RANGE, () => false, { mayShoot: may_shoot, staysAshore: true })
  return `The ${target.name} is ${isDead ? 'dead' : 'gone'}.`
}

/** @type {Skill<'hit'>} */
async function hit(task, { id }) {
  const { bot } = task
  const target = creatureById(task, id)
  const name = target.username ?? `the ${target.name}`
  let hurt = false
  /** @param {Entity} entity */
  const onHurt = (entity) => {
    hurt ||= entity === target
  }
  bot.on('entityHurt', onHurt)
  const killed = await fight(task, target, SEARCH_RANGE, () => hurt).finally(() => bot.off('entityHurt', onHurt))
  if (!hurt && !killed) throw task.failure('got_away', `Lost sight of ${name}.`)
  return `Hit ${name}.`
}

module.exports = { hunt, skills: { attack, attackPlayer, defend, hit } }
