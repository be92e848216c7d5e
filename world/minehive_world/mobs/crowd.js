const CELL_BITS = 3
/** Creatures that touch are at most 2.1 apart, and the rest is for their moves within the tick. */
const REACH = 3.9

/** @type {(cellX: number, cellZ: number) => number} Cells far apart may share a key, which does no harm. */
const keyOf = (cellX, cellZ) => ((cellX & 0x7fff) << 15) | (cellZ & 0x7fff)

/** @param {number} coordinate */
const cellOf = (coordinate) => Math.floor(coordinate) >> CELL_BITS

/** Who is near whom in one tick, without comparing everyone with everyone. */
class Crowd {
  /** @type {Map<number, Creature[]>} */
  #cells = new Map()

  /** @param {Creature[]} creatures */
  constructor(creatures) {
    for (const creature of creatures) {
      const { x, z } = creature.position
      for (let cellX = cellOf(x - REACH); cellX <= cellOf(x + REACH); cellX++) {
        for (let cellZ = cellOf(z - REACH); cellZ <= cellOf(z + REACH); cellZ++) {
          const key = keyOf(cellX, cellZ)
          if (!this.#cells.get(key)?.push(creature)) this.#cells.set(key, [creature])
        }
      }
    }
  }

  /** @param {Vec3} position */
  near({ x, z }) {
    return this.#cells.get(keyOf(cellOf(x), cellOf(z))) ?? []
  }
}

exports.Crowd = Crowd
