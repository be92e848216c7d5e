// Land that is somebody's without being built: yards and pens, the ground under a house, and where their animals are.

const { reasonToSpare } = require('../../world/creatures')
const { BELONGINGS, Land } = require('./land')

const HEADROOM = 4
/** Ground this far under a pen or a pet carries it. */
const FOOTING = 4
const MOBS = /^(animal|passive|mob|water_creature|ambient)$/

/** Keeps what it has seen, so it should not outlive a query. */
class KeptLand {
  /** @type {Land | undefined} */
  #land
  #tenants
  #task
  #buildings

  /**
   * @param {Task} task
   * @param {import('../../world/structures/buildings').Buildings} buildings
   */
  constructor(task, buildings) {
    this.#task = task
    this.#buildings = buildings
    /** @param {Entity} entity */
    const isSomebodys = (entity) => {
      if (BELONGINGS.test(entity.name ?? '') || entity.name === 'villager') return true
      return MOBS.test(entity.type) && ![null, 'is a baby'].includes(reasonToSpare(task.body, entity))
    }
    this.#tenants = Object.values(task.bot.entities)
      .filter(isSomebodys)
      .map(({ position }) => position.floored())
  }

  /** @param {Point} cell */
  isTenanted({ x, y, z }) {
    return this.#tenants.some(
      (feet) => Math.abs(feet.x - x) <= 1 && Math.abs(feet.z - z) <= 1 && y >= feet.y - FOOTING && y <= feet.y + 2,
    )
  }

  /**
   * @param {Point} cell
   * @returns {string | null} as words that follow "it"
   */
  why(cell) {
    const spared = !this.#task.terrain.atPoint(cell).air && this.#buildings.whySpared(cell)
    if (spared) return spared
    if (this.#buildings.covers(cell)) return 'is in or under a building'
    this.#land ??= new Land(this.#task, this.#buildings, cell.y, HEADROOM)
    const { use, y } = this.#land.at(cell.x, cell.z)
    return use === 'free' && cell.y >= y - FOOTING && this.#land.isFenced(cell.x, cell.z)
      ? 'is in a pen or a yard'
      : null
  }
}

exports.KeptLand = KeptLand
