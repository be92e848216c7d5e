// Breeding wild animals. One that is fed follows the food in the bot's hand to its mate.

const { Failure } = require('../../core/task')
const { spot } = require('../../core/words')
const { withinTicks } = require('../../hands/effects')
const { emptyHand, hold } = require('../../hands/holding')
const { creaturesWithin, metadataOf } = require('../../world/creatures')
const { countItems } = require('../../world/items/inventory')
const { RANGE, againstFree, findAnimal } = require('../gather/animals')
const { reach } = require('../go/go')
const { ENTITY_REACH, clickEntity } = require('../use/use')
const { lure } = require('./luring')

/** More would crowd the land and the server. */
const MOST_ANIMALS = 16
/** An animal looks for a mate within 8 blocks. */
const TOGETHER = 6.5
/** On the server, an animal may have walked out of reach. */
const FEEDING_TRIES = 3
const BIRTH_TICKS = 200
const LOST = ['no_path', 'stuck']

/** @type {(task: Task, animal: Entity, food: string) => Promise<boolean>} false if it has bred within five minutes */
async function feed(task, animal, food) {
  const { bot } = task
  const had = countItems(bot)[food]
  const hasEaten = () => (countItems(bot)[food] ?? 0) < had
  for (let tries = 0; tries < FEEDING_TRIES && !hasEaten(); tries++) {
    await reach(task, () => animal.position.clone(), `the ${animal.name}`, ENTITY_REACH)
    await hold(task, food)
    await task.tick()
    clickEntity(bot, animal)
    await withinTicks(task, hasEaten, 1)
  }
  return hasEaten()
}

/** @type {Skill<'breed'>} */
async function breed(task, { animal, food, pairs, near }) {
  const { bot, body } = task
  let born = 0
  task.report(
    () => ({ born }),
    () => ({ pairs: pairs - born }),
  )
  /** Those that were fed, would not eat or are out of reach.
   * @type {Set<Entity>} */
  const done = new Set()
  const herd = () => creaturesWithin(bot, RANGE).filter(({ name }) => name === animal)
  const nextOne = () => herd().find((one) => !done.has(one) && !againstFree(body, one))
  /** @param {Entity} first */
  async function findMate(first) {
    let isFed = false
    for (let mate = nextOne(); mate; mate = nextOne()) {
      const { position } = mate
      const isApart = position.distanceTo(first.position) > TOGETHER
      if (isApart && !(await lure(task, [first], food, () => position.clone(), ENTITY_REACH))) return false
      isFed ||= await feed(task, first, food)
      if (!isFed) return false
      done.add(mate)
      if (await feed(task, mate, food)) return true
    }
    return false
  }

  await findAnimal(task, { animal, near }, (one) => againstFree(body, one))
  task.keep.add(food)
  for (let first = nextOne(); first && born < pairs && herd().length < MOST_ANIMALS; first = nextOne()) {
    if (((await body.windows.confirm(task))[food] ?? 0) < 2) break
    done.add(first)
    const known = new Set(herd())
    const isPaired = await findMate(first).catch((error) => {
      if (!(error instanceof Failure) || !LOST.includes(error.code)) throw error
    })
    const isBorn = () => herd().some((one) => !known.has(one) && metadataOf(bot, one, 'baby'))
    if (isPaired && (await withinTicks(task, isBorn, BIRTH_TICKS))) born++
  }
  // The herd would follow the bot home.
  if (bot.heldItem?.name === food && bot.inventory.emptySlotCount() > 0) await emptyHand(task)
  if (born > 0) return `Bred ${born} ${animal}.`
  if (herd().length >= MOST_ANIMALS) return `The ${animal} herd at ${spot(near)} is large enough.`
  if ((countItems(bot)[food] ?? 0) < 2) throw new Failure('missing_items', `Breeding takes 2 ${food}.`)
  throw new Failure('none_nearby', `No two ${animal} near ${spot(near)} are nobody's and ready to breed.`)
}

module.exports = { skills: { breed } }
