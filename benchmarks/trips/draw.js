// Prints seeded trips in a save, as JSON: node draw.js SAVE COUNT SEED

const path = require('node:path')
const { randomFor, wholeBetween } = require('../../world/minehive_world/terrain/random')
const { Places } = require('./places')
const { Save } = require('./save')

const [NEAREST, FARTHEST] = [30, 150]
const COLUMNS = 30_000
/** A kind of which fewer places were found would only have the same trip made again and again. */
const FEWEST_PLACES = 5

const [folder, count, seed] = process.argv.slice(2)
const random = randomFor(seed, path.basename(folder))
/** @type {<T>(choices: T[]) => T} */
const pick = (choices) => choices[wholeBetween(random, 0, choices.length - 1)]

const save = new Save(folder)
const [places, columns] = [new Places(save), save.columns()]
const found = Array.from({ length: COLUMNS }, () => pick(columns)).flatMap(([x, z]) => places.in(x, z))
const byKind = Map.groupBy(found, ({ kind }) => kind)
const pools = [...byKind.values()].filter((pool) => pool.length >= FEWEST_PLACES)

// One end is of each kind in turn. The other is on plain ground for half of the trips, and else of any kind.
const trips = []
while (trips.length < Number(count)) {
  const pool = pools[trips.length % pools.length]
  const others = (random() < 0.5 && byKind.get('ground')) || pick(pools)
  const one = pick(pool)
  const inRange = others.filter(({ cell }) => {
    const distance = Math.hypot(...cell.map((value, axis) => value - one.cell[axis]))
    return distance >= NEAREST && distance <= FARTHEST
  })
  const ends = [one, pick(inRange)]
  if (!ends.every((end) => end && (end.kind !== 'cave' || places.isRoomy(end.cell)))) continue
  const [start, end] = random() < 0.5 ? ends : ends.reverse()
  trips.push({ start, end })
}
console.log(JSON.stringify(trips))
