// Tells what players have made from what grew. The game keeps no record of it, so this goes by material, by shape
// and by fittings.

const { FIELD_EDGE } = require('../../core/constants.json')
const { spot } = require('../../core/words')
const { WATER_REACH, isRoot } = require('../plants')
const { ALL_AROUND, CLUSTER_LIMIT, connected } = require('../terrain/clusters')
const { FACES } = require('../terrain/sight')
const { SIDES, cellKey, keyOf } = require('../terrain/terrain')
const { STEM, isFortressBrick, isFortressWart, isOfHugeFungus } = require('./nether-growth')
const { Neighbourhood, YARD } = require('./neighbourhood')

/** Fewer building blocks than this, hanging together, are loose ones. */
const STRUCTURE_BLOCKS = 8
/** How far above the floor of a block's section a building is looked for. */
const ROOF_HEIGHT = 64
/** A building this far above a cell is its roof, rather than something on the land over a mine. */
const CEILING_HEIGHT = 8
const LEVEL = ALL_AROUND.filter(({ y }) => y === 0)
/** What is set out to be looked at, or kept in a stack. */
const SHOWPIECE =
  /obsidian$|prismarine|^(pumpkin|carved_pumpkin|melon|(hay|iron|gold|diamond|emerald|lapis|redstone|coal|netherite|copper|quartz|amethyst|bone|raw_\w+)_block)$/
const RUBBLE = /^(cobblestone|cobbled_deepslate)$/
const CREEPER = /^(vine|glow_lichen)$/
const WILD_LOG = /^(dark_oak|pale_oak|oak|birch)_log$/
const GOURD = /^(pumpkin|melon)$/
const SOIL = /^((coarse_|rooted_)?dirt|grass_block|podzol|mycelium|mud|moss_block|farmland)$/
/** Lava turns to obsidian in sheets, so a pile this high was laid. */
const PILE_HEIGHT = 3
const PILE_BLOCKS = 32

const PART = 'is part of a building'

const WATERS_FIELD = 'waters a field'

/** @typedef {'tree' | 'building' | 'bare'} Verdict */

/** @param {State[]} logs dark oaks grow so close that their branches meet other trees, and all their logs stand upright */
const areOfThicket = (logs) =>
  logs.some(({ name }) => /^(dark|pale)_oak_log$/.test(name)) &&
  logs.every(({ name, template }) => WILD_LOG.test(name) && template?.getProperties().axis === 'y')

/** @type {(terrain: Terrain, log: Point) => boolean} */
const touchesFoliage = (terrain, { x, y, z }) => FACES.some((face) => terrain.atPoint(face.offset(x, y, z)).foliage)

/**
 * A tree stands on one block or on a square of four; logs that stand on more are walls or posts, but for a thicket.
 * @param {Terrain} terrain
 * @param {Point[]} logs
 * @returns {Verdict}
 */
function judgeLogs(terrain, logs) {
  const feet = logs.filter(({ x, y, z }) => {
    const below = terrain.at(x, y - 1, z)
    return below.floor && !below.log && !below.foliage && below.name !== 'mangrove_roots'
  })
  /** @param {Point[]} group */
  const isSpread = (group) => group.some((a) => group.some((b) => a.x - b.x > 1 || a.z - b.z > 1))
  /** @param {Point} foot */
  const trunkOf = (foot) => feet.filter(({ x, z }) => Math.abs(x - foot.x) <= 1 && Math.abs(z - foot.z) <= 1)
  const isThicket = () =>
    areOfThicket(logs.map((log) => terrain.atPoint(log))) && !feet.some((foot) => isSpread(trunkOf(foot)))
  const isWide = isSpread(feet) && !(isThicket() && logs.some((log) => touchesFoliage(terrain, log)))
  const touched = logs.flatMap(({ x, y, z }) => FACES.map((face) => terrain.at(x + face.x, y + face.y, z + face.z)))
  if (isWide || logs.length === CLUSTER_LIMIT || touched.some((state) => state.built)) return 'building'
  return touched.some((state) => state.foliage) ? 'tree' : 'bare'
}

/** Keeps its verdicts, so it serves one decision and is then thrown away. */
class Buildings {
  /** @type {Map<number, Verdict>} */
  #logs = new Map()
  /** @type {Map<number, number>} */
  #roofs = new Map()
  /** @type {Map<import('../terrain/terrain').Section, boolean>} */
  #natural = new Map()
  #terrain
  #around
  #isLaid
  #spawner

  /**
   * @param {Terrain} terrain
   * @param {import('./neighbourhood').Standpoint} [standpoint]
   */
  constructor(terrain, standpoint = {}) {
    this.#terrain = terrain
    this.#around = new Neighbourhood(terrain, standpoint)
    this.#isLaid = standpoint.isLaid
    this.#spawner = standpoint.spawner
  }

  /** @param {Point} log */
  judgeLog(log) {
    const known = this.#logs.get(keyOf(log))
    if (known) return known
    const logs = connected(log, ALL_AROUND, (cell) => this.#terrain.atPoint(cell).log)
    const verdict = judgeLogs(this.#terrain, [...logs.values()])
    for (const key of logs.keys()) this.#logs.set(key, verdict)
    return verdict
  }

  /**
   * Whether a block is part of anything built, or holds it up.
   * @param {Point} block
   */
  includes(block) {
    return !this.#terrain.atPoint(block).air && this.whySpared(block) !== null
  }

  /**
   * @param {Point} block
   * @returns {string | null} how it belongs to something built, as words that follow "it"
   */
  whySpared(block) {
    const { x, y, z } = block
    // Sand and gravel come down with all that rests on them.
    for (let top = y; ; top++) {
      const reason = this.#whyItself(top === y ? block : { x, y: top, z })
      if (reason) return top === y ? reason : `holds up the ${this.#named({ x, y: top, z })}, which ${reason}`
      if (!this.#terrain.at(x, top + 1, z).falls) return null
    }
  }

  /**
   * Whether a block in this cell would be in, on or against a building, a pen, a field or a path.
   * @param {Point} cell
   */
  surrounds(cell) {
    return this.isOwned(cell) || this.borders(cell)
  }

  /** @param {Point} cell the same, but by the blocks next to it and over it alone */
  borders(cell) {
    const { x, y, z } = cell
    if (this.#terrain.at(x, y - 1, z).worked) return true
    const touched = FACES.map((face) => ({ x: x + face.x, y: y + face.y, z: z + face.z }))
    if (touched.some((block) => this.#needsRoom(block) && !this.#isClimbingPile(block))) return true
    if (this.#around.isFitting({ x, y: y - 1, z })) return true
    const roof = this.#around.ceilingOver(cell, CEILING_HEIGHT)
    return roof !== null && this.#needsRoom(roof) && !this.#isClimbingPile(roof)
  }

  /** @param {Point} block whether it lies two yards from all that others have made, and so is nobody's lawn */
  isRemote({ x, y, z }) {
    return [-YARD, YARD].every((dx) => [-YARD, YARD].every((dz) => !this.#around.isInYard({ x: x + dx, y, z: z + dz })))
  }

  /** @param {Point} cell whether it is in a structure that has somebody's fitting */
  isOwned(cell) {
    return this.#around.ownerOf(cell) !== undefined
  }

  /** @param {Point} cell whether it is in or under a building, or in a pen */
  holds(cell) {
    return this.isOwned(cell) || this.covers(cell)
  }

  /** @param {Point} block whether it lies in the yard of a building, or beside a path */
  isNearHome(block) {
    return this.#around.isByStructure(block) || this.#around.isByPath(block)
  }

  /**
   * Whether a cell is in a structure that has only such fittings as a miner leaves in a cave.
   * @param {Point} cell
   */
  isCamp(cell) {
    return this.#around.ownerOf(cell)?.mark.state.fitting === 'camp'
  }

  /** @param {Point} block whether it is in a single column of rubble, such as a bot climbs out of a mine on */
  #isClimbingPile({ x, y, z }) {
    const terrain = this.#terrain
    return RUBBLE.test(terrain.at(x, y, z).name) && !SIDES.some(([dx, dz]) => terrain.at(x + dx, y, z + dz).built)
  }

  /** @param {Point} block */
  #named(block) {
    return `${this.#terrain.atPoint(block).name} at ${spot(block)}`
  }

  /** @param {Point} block */
  #whyItself(block) {
    const state = this.#terrain.at(block.x, block.y, block.z)
    if (this.#isLaid?.(block)) return PART
    if (isRoot(this.#terrain, block) && this.#wasPlanted(block)) return 'was planted, and is left to grow again'
    if (state.crop || (state.ground && !this.#around.isInhabited(block))) return null
    if (this.#around.isOurs(state, block)) return null
    const owner = this.#around.ownerOf(block)
    // A lit chamber may be a room or a mine, and in either case its ore is there to be mined.
    const isOre = state.ore && owner?.lot.isDugOut && owner.mark.state.fitting === 'camp'
    if (owner && !isOre && !this.#grewOnStem(block)) return `${PART}, with the ${this.#named(owner.mark)}`
    if (state.name === 'farmland') return 'is part of a field'
    if (state.worked) return 'is part of a path'
    if (this.#isStructure(block)) return PART
    if (STEM.test(state.name) && !isOfHugeFungus(this.#terrain, block)) return 'is part of no huge fungus'
    if (this.#around.isFitting(block)) return 'was put there by somebody'
    if (state.built && state.name.endsWith('_leaves')) return 'is part of a hedge'
    if (CREEPER.test(state.name) && FACES.some((face) => this.#isStructure(face.offset(block.x, block.y, block.z))))
      return 'hangs on a building'
    if (!state.ground && !state.log && state.solid && this.#isOrnament(block))
      return 'is part of a building or its ornaments'
    return this.#around.isInhabited(block) ? this.#whyNeeded(block) : null
  }

  /** @param {Point} block what a fitting, a field or a path beside it needs it for */
  #whyNeeded(block) {
    const terrain = this.#terrain
    const { x, y, z } = block
    for (const face of FACES) {
      const beside = { x: x - face.x, y: y - face.y, z: z - face.z }
      const { mount, worked } = terrain.at(beside.x, beside.y, beside.z)
      const isMounted = mount.x === face.x && mount.y === face.y && mount.z === face.z
      if (isMounted && (worked || this.#around.isFitting(beside))) return `holds the ${this.#named(beside)}`
    }
    const chests = LEVEL.map((step) => ({ x: x + step.x, y: y + 1, z: z + step.z })).filter(
      (cell) => terrain.atPoint(cell).name === 'chest' && this.#around.isFitting(cell),
    )
    if (chests.length > 1 && terrain.at(x, y, z).ground) return 'is the ground between chests'
    /** @type {(dx: number, dy: number, dz: number) => boolean} */
    const isFarmland = (dx, dy, dz) => terrain.at(x + dx, y + dy, z + dz).name === 'farmland'
    const { name, water } = terrain.at(x, y, z)
    if (GOURD.test(name)) return null
    if (isFarmland(0, -1, 0)) return 'is part of a field'
    if (LEVEL.some((step) => isFarmland(step.x, 0, step.z))) return FIELD_EDGE
    for (let dx = -WATER_REACH; water && dx <= WATER_REACH; dx++) {
      for (let dz = -WATER_REACH; dz <= WATER_REACH; dz++) if (isFarmland(dx, 0, dz)) return WATERS_FIELD
    }
    return null
  }

  /** @param {Point} root people set cane in rows, and cactus and bamboo by their homes */
  #wasPlanted(root) {
    const { x, y, z } = root
    if (this.#terrain.atPoint(root).name !== 'sugar_cane') return this.#around.isInYard(root)
    /** @type {(dx: number, dz: number) => boolean} */
    const isCane = (dx, dz) => this.#terrain.at(x + dx, y, z + dz).name === 'sugar_cane'
    return SIDES.some(([dx, dz]) => isCane(dx, dz) && (isCane(-dx, -dz) || isCane(2 * dx, 2 * dz)))
  }

  /** @param {Point} block */
  #grewOnStem({ x, y, z }) {
    const { name } = this.#terrain.at(x, y, z)
    return (
      GOURD.test(name) &&
      LEVEL.some((step) => this.#terrain.at(x + step.x, y, z + step.z).name === `attached_${name}_stem`)
    )
  }

  /** @param {Point} block neither ground nor a log: whether it is set into a building, or on show by one */
  #isOrnament(block) {
    const terrain = this.#terrain
    const { name, built } = terrain.atPoint(block)
    /** @param {Point} cell */
    const isSetIn = ({ x, y, z }) =>
      FACES.map((face) => face.offset(x, y, z)).some((cell) => !terrain.atPoint(cell).worked && this.#isStructure(cell))
    if (!SHOWPIECE.test(name)) return isSetIn(block) || (built && this.#around.isByPath(block))
    if (this.#grewOnStem(block)) return false
    const pile = [...connected(block, FACES, (cell) => terrain.atPoint(cell).name === name, PILE_BLOCKS).values()]
    if (pile.some(isSetIn)) return true
    const heights = new Set(pile.map(({ y }) => y))
    if (name === 'obsidian' && heights.size >= PILE_HEIGHT) return true
    if (this.#around.isByPath(block)) return true
    const isWild = GOURD.test(name) && pile.every(({ x, y, z }) => SOIL.test(terrain.at(x, y - 1, z).name))
    return !isWild && this.#around.isByStructure(block)
  }

  /** @param {Point} block whether it is one of many building blocks that hang together */
  #isStructure(block) {
    if (!this.#isBuilt(block)) return false
    if (this.#terrain.atPoint(block).log) return true
    return connected(block, ALL_AROUND, (cell) => this.#isBuilt(cell), STRUCTURE_BLOCKS).size === STRUCTURE_BLOCKS
  }

  /** @param {Point} block a fortress is not broken, but may be climbed and dug under, or there would be no way in */
  #needsRoom(block) {
    return !(this.#spawner && isFortressBrick(this.#terrain, block, this.#spawner)) && this.#isStructure(block)
  }

  /**
   * Whether part of a building is somewhere above a cell.
   * @param {Point} cell
   */
  covers({ x, y, z }) {
    if (isFortressWart(this.#terrain, { x, y, z })) return false
    const floor = y & ~15
    const key = cellKey(x, floor, z)
    let roof = this.#roofs.get(key)
    if (roof === undefined) {
      roof = floor + ROOF_HEIGHT
      while (roof > floor && !this.#needsRoom({ x, y: roof, z })) {
        roof = this.#isNatural(x, roof, z) ? Math.max(floor, (roof & ~15) - 1) : roof - 1
      }
      this.#roofs.set(key, roof)
    }
    return roof > y
  }

  /** @type {(x: number, y: number, z: number) => boolean} whether a block's section has nothing to build with */
  #isNatural(x, y, z) {
    const section = this.#terrain.sectionAt(x, y, z)
    if (!section) return true
    const isNatural = this.#natural.get(section) ?? !this.#terrain.mayHold(section, ({ built, log }) => built || log)
    this.#natural.set(section, isNatural)
    return isNatural
  }

  /** @param {Point} block */
  #isBuilt(block) {
    const { x, y, z } = block
    const state = this.#terrain.at(x, y, z)
    const { built, banded, log } = state
    return built || (banded && !this.#terrain.isGround(state, x, y, z)) || (log && this.judgeLog(block) === 'building')
  }
}

exports.Buildings = Buildings
exports.WATERS_FIELD = WATERS_FIELD
