// Getting an item from animals, one after another: by killing them, or with a bucket, a bowl or shears.

const { BREEDING_PAIR, HERD_RADIUS, PASTURE_RADIUS } = require('../../core/constants.json')
const { Failure } = require('../../core/task')
const { amounts, spot } = require('../../core/words')
const { withinTicks } = require('../../hands/effects')
const { hold } = require('../../hands/holding')
const { towards } = require('../../motion/goals')
const { travel } = require('../../motion/travel')
const { animalTarget } = require('../../world/claims/claims')
const { creaturesWithin, isAlive, metadataOf, reasonToSpare } = require('../../world/creatures')
const { contentOf, watchDrops } = require('../../world/items/drops')
const { countItems, roomFor, surplus } = require('../../world/items/inventory')
const { isKept } = require('../../world/pens')
const { feetIn } = require('../../world/terrain/sight')
const { hunt: kill } = require('../fight/attack')
const { reach } = require('../go/go')
const { makeRoom } = require('../store/jettison')
const { ENTITY_REACH, clickEntity } = require('../use/use')
const { fetchDrops } = require('./fetch-drops')

const RANGE = 48
/** The bot has looked where the herd was once it is this close. */
const AT_THE_PLACE = 8
const LOOT_MS = 750
const LOOT_RADIUS = 2.5
/** Animals in a row that yield nothing. Some drops, such as leather, come two times in three. */
const MAX_BLANKS = 8
const LOST = ['no_path', 'stuck', 'got_away', 'refused']
const SHEARED = 0x10
const COLOURS =
  'white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black'
const WILD_COLOURS = ['white', 'light_gray', 'gray', 'black', 'brown', 'pink']

/**
 * @typedef {Args.Hunt & {since?: Items}} Job `since` is the inventory at an interruption
 *
 * @typedef {object} Method
 * @property {(animal: Entity) => string | null} against why an animal is to be left alone
 * @property {(animal: Entity) => Promise<unknown>} apply
 * @property {boolean} [dyes] so a sheep of any colour will do
 */

/**
 * @param {Bot} bot
 * @param {Entity} animal
 * @param {string} item
 */
function lacksWool(bot, animal, item) {
  const wool = metadataOf(bot, animal, 'wool') ?? 0
  return item.endsWith('_wool') && (wool >= SHEARED || item !== `${COLOURS.split(' ')[wool]}_wool`)
}

/** @type {(body: BotBody, animal: Entity) => string | null} why it is not one that a bot may do with as it likes */
function againstFree(body, animal) {
  const { x, y, z } = animal.position.floored()
  if (body.rules.keepsOut(x, y, z)) return 'is in a keep-out area'
  return isKept(body, animal) ? null : reasonToSpare(body, animal)
}

/** @type {(body: BotBody, animal: Entity) => boolean} whether too few would be left, once others have killed theirs */
function isOfLastPair(body, animal) {
  const others = creaturesWithin(body.bot, Infinity).filter(
    (one) =>
      one !== animal &&
      (isKept(body, one) || !isKept(body, animal)) &&
      one.name === animal.name &&
      one.position.distanceTo(animal.position) <= PASTURE_RADIUS + HERD_RADIUS,
  )
  return others.filter((one) => !body.claims.rival(animalTarget(one)) && !againstFree(body, one)).length < BREEDING_PAIR
}

/**
 * The nearest animal that will do, after a walk to where the herd was if none is in view.
 * @param {Task} task
 * @param {Pick<Job, 'animal' | 'near'>} job
 * @param {(animal: Entity) => string | null} against
 */
async function findAnimal(task, { animal, near }, against) {
  const { bot, body } = task
  const inView = () => creaturesWithin(bot, RANGE).filter(({ name }) => name === animal)
  const choose = () => body.claims.freeFirst(inView(), animalTarget).find((one) => !against(one))
  let found = choose()
  if (!found) {
    const known = new Set(inView())
    const place = feetIn(near)
    const goal = towards(place, AT_THE_PLACE, (cell) => place.distanceTo(feetIn(cell)) < AT_THE_PLACE)
    const seesOne = () => inView().some((one) => !known.has(one) && known.add(one) && !against(one))
    const trip = await travel(task, goal, { shouldStop: seesOne })
    found = choose()
    if (!found && trip !== 'arrived') throw new Failure('no_path', `There is no way to the ${animal} at ${spot(near)}.`)
  }
  if (found) return found
  const [nearest] = inView()
  const why = nearest ? `The nearest ${animal} ${against(nearest)}, and no other will do` : `There is no ${animal}`
  throw new Failure('gone', `${why} within ${RANGE} blocks of ${spot(bot.entity.position)}.`)
}

/**
 * @param {TaskOf<'tend'>} task
 * @param {Job} job
 * @param {Method} method
 */
async function workHerd(task, job, method) {
  const { bot, body } = task
  const { animal, item, count, since } = job
  let before = since ?? countItems(bot)
  const gained = () => surplus(countItems(bot), before)
  const got = () => gained()[item] ?? 0
  task.report(
    () => ({ gained: gained() }),
    () => ({ count: count - got(), since: countItems(bot) }),
  )
  const now = await body.windows.confirm(task)
  before = since ?? now
  /** @type {Set<Entity>} */
  const lost = new Set()
  /** @param {Entity} one */
  const against = (one) => {
    const { x, y, z } = one.position.floored()
    if (body.rules.keepsOut(x, y, z)) return 'is in a keep-out area'
    if (body.rules.protects({ x, y, z })) return 'is in a protected area'
    if (lost.has(one)) return 'is out of reach'
    return !method.dyes && lacksWool(bot, one, item) ? `has no ${item}` : method.against(one)
  }
  /** @param {Entity} drop */
  const isLeftOver = (drop) =>
    drop.name === 'item' &&
    contentOf(drop)?.name === item &&
    drop.position.distanceTo(bot.entity.position) < AT_THE_PLACE
  // The last run may have been stopped between the kill and the pickup.
  await fetchDrops(task, Object.values(bot.entities).filter(isLeftOver))
  await body.windows.confirm(task)

  for (let blanks = 0; got() < count; ) {
    if (blanks === MAX_BLANKS)
      throw new Failure('gone', `Got ${got()} of ${count} ${item}: the last ${blanks} ${animal} gave none.`)
    await makeRoom(task, { [item]: 1 })
    if (roomFor(bot, item) === 0) throw new Failure('inventory_full', `There is no room for ${item}.`)
    const target = await findAnimal(task, job, against)
    const had = got()
    const loot = watchDrops(bot, () => target.position, LOOT_RADIUS)
    try {
      await method.apply(target)
      await task.until(() => got() > had || (loot.seen.length > 0 && loot.seen.every(contentOf)), LOOT_MS)
    } catch (error) {
      if (!(error instanceof Failure) || !LOST.includes(error.code)) throw error
      lost.add(target)
    } finally {
      loot.close()
    }
    await fetchDrops(
      task,
      loot.seen.filter((drop) => contentOf(drop)?.name === item),
    )
    await body.windows.confirm(task)
    blanks = got() > had ? 0 : blanks + 1
  }
  return `Gained ${amounts(gained())}.`
}

/** @type {Skill<'hunt'>} */
function hunt(task, job) {
  const { bot, body } = task
  return workHerd(task, job, {
    against: (animal) =>
      task.permit?.spares_sources
        ? (againstFree(body, animal) ?? (isOfLastPair(body, animal) ? 'is left to breed' : null))
        : reasonToSpare(body, animal),
    async apply(animal) {
      await body.claims.outwait(task, animalTarget(animal))
      if (isAlive(bot, animal)) await kill(task, animal)
    },
  })
}

/** @type {(task: Task, item: string, animal: Entity) => Promise<void>} */
async function useOnAnimal(task, item, animal) {
  const { bot, body } = task
  await hold(task, item)
  if (!body.claims.rival(animalTarget(animal))) body.claims.set(animalTarget(animal))
  await reach(task, () => animal.position.clone(), `the ${animal.name}`, ENTITY_REACH)
  await hold(task, item)
  await task.tick()
  clickEntity(bot, animal)
}

/** @type {Skill<'tend'>} */
function tend(task, job) {
  const { bot, body } = task
  const takesAway = job.tool === 'water_bucket'
  return workHerd(task, job, {
    against: (animal) =>
      takesAway ? reasonToSpare(body, animal) : metadataOf(bot, animal, 'baby') ? 'is a baby' : null,
    apply: (animal) => useOnAnimal(task, job.tool, animal),
  })
}

/** @type {Skill<'dye'>} */
function dye(task, job) {
  const { bot, body } = task
  return workHerd(
    task,
    { ...job, animal: 'sheep' },
    {
      dyes: true,
      against(sheep) {
        const colour = COLOURS.split(' ')[metadataOf(bot, sheep, 'wool') ?? 0]
        if (!colour) return 'is shorn'
        const isRecoloured = lacksWool(bot, sheep, job.item) && !WILD_COLOURS.includes(colour)
        return isRecoloured ? 'was dyed by somebody' : reasonToSpare(body, sheep)
      },
      async apply(sheep) {
        const isDyed = () => !lacksWool(bot, sheep, job.item)
        await hold(task, 'shears')
        if (!isDyed()) await useOnAnimal(task, job.dye, sheep)
        if (!(await withinTicks(task, isDyed, 1))) throw new Failure('refused', 'The sheep did not take the dye.')
        await useOnAnimal(task, 'shears', sheep)
      },
    },
  )
}

module.exports = { RANGE, againstFree, findAnimal, skills: { dye, hunt, tend } }
