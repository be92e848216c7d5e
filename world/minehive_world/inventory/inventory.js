const { sameItem, stackLimit, withCount } = require('./stacks')

// Vanilla's numbering: the hotbar is 0 to 8, the rest of the pack 9 to 35, armour 36 (feet) to 39 (head).
const FIRST_ARMOUR = 36
const OFF_HAND = 40
const PACK = Array.from({ length: FIRST_ARMOUR }, (_, index) => index)

class Inventory {
  /**
   * @param {Held[]} slots
   * @param {number} selected
   */
  constructor(slots, selected) {
    this.slots = Array.from({ length: OFF_HAND + 1 }, (_, index) => slots[index] ?? null)
    this.selected = selected
  }

  get held() {
    return this.slots[this.selected]
  }

  set held(stack) {
    this.slots[this.selected] = stack
  }

  /**
   * Tops up matching stacks, then fills empty slots.
   * @param {Stack} stack
   * @returns {Held} what did not fit
   */
  add(stack) {
    const matching = [this.selected, OFF_HAND, ...PACK].filter((index) => sameItem(this.slots[index], stack))
    let left = stack.count
    for (const index of [...matching, ...PACK.filter((index) => !this.slots[index])]) {
      const present = this.slots[index]?.count ?? 0
      const moved = Math.min(left, stackLimit(stack) - present)
      if (moved > 0) this.slots[index] = withCount(stack, present + moved)
      left -= moved
    }
    return withCount(stack, left)
  }
}

exports.Inventory = Inventory
exports.FIRST_ARMOUR = FIRST_ARMOUR
exports.OFF_HAND = OFF_HAND
