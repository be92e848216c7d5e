// Whose a dropped item is, by its origin.

/** What the land and its creatures shed by themselves, and what digging leaves behind. */
const OF_THE_LAND =
  /^(stick|apple|\w*egg|feather|string|bone|arrow|rotten_flesh|gunpowder|spider_eye|leather|rabbit_hide|ink_sac|beef|porkchop|mutton|chicken|rabbit|wheat|carrot|potato|beetroot|sugar_cane|cactus|bamboo|kelp|dirt|sand|gravel|flint|clay_ball|snowball|cobblestone|cobbled_deepslate|granite|diorite|andesite|tuff|netherrack|coal|raw_\w+|\w+_(sapling|propagule|seeds|log|wool))$/
/** More than this in one stack has been gathered by someone. */
const HANDFUL = 4
const TOSS_RANGE = 5
/** Of 45 degrees. */
const LEAST_COSINE = 0.7
const AT_THE_FEET = 1

/**
 * @typedef {import('./origins').Origin} Origin
 * @typedef {{name: string, count: number}} Content
 * @typedef {{whose: 'swarm' | 'nobody'} | {whose: 'gift', to: string} | {whose: 'other', owner: string | null}} Title
 * `swarm` is worth fetching, and `nobody` may be used by a bot that happens upon it.
 */

/** @param {Content} content */
const looksWild = ({ name, count }) => count <= HANDFUL && OF_THE_LAND.test(name)

/**
 * For whom a toss was meant: of those whom it flew towards, the nearest to where it lies. In doubt, that is no bot.
 * @param {Origin} origin
 * @param {Vec3} lies
 */
function catcherOf({ place, bystanders = [] }, lies) {
  const flown = lies.minus(place)
  /** @param {{position: Vec3}} player */
  const isAimedAt = ({ position }) => {
    const way = position.minus(place)
    const along = way.x * flown.x + way.z * flown.z
    const isAhead = along > LEAST_COSINE * Math.hypot(way.x, way.z) * Math.hypot(flown.x, flown.z)
    return position.xzDistanceTo(lies) < AT_THE_FEET || (isAhead && position.distanceTo(lies) <= TOSS_RANGE)
  }
  /** @param {{position: Vec3, isBot: boolean}} player */
  const gap = ({ position, isBot }) => position.xzDistanceTo(lies) + Number(isBot)
  return bystanders.filter(isAimedAt).sort((a, b) => gap(a) - gap(b))[0]
}

/**
 * @param {Origin | undefined} origin
 * @param {Content} content
 * @param {Vec3} lies
 * @param {() => boolean} isInAHeap whether things that somebody has lost lie around it
 * @returns {Title}
 */
function titleOf(origin, content, lies, isInAHeap) {
  if (origin?.cause === 'unknown' && origin.isWindfall) return { whose: 'swarm' }
  if (!origin || origin.cause === 'unknown') {
    return looksWild(content) && !isInAHeap() ? { whose: 'nobody' } : { whose: 'other', owner: null }
  }
  const { cause, who, kept } = origin
  if (cause === 'accepted') return { whose: 'swarm' }
  const held = kept?.find(({ item }) => item === content.name)
  if (held || !who) return { whose: 'other', owner: held?.owner ?? null }
  if (cause !== 'toss') return who.isBot ? { whose: 'swarm' } : { whose: 'other', owner: who.name }
  const catcher = catcherOf(origin, lies)
  if (catcher?.isBot) return { whose: 'gift', to: catcher.name }
  if (!who.isBot) return { whose: 'other', owner: who.name }
  return catcher && catcher.position.xzDistanceTo(lies) < 2
    ? { whose: 'other', owner: catcher.name }
    : { whose: 'nobody' }
}

module.exports = { looksWild, titleOf }
