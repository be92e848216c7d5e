const { toss } = require('../dropped-item')
const { sameStack, toWire } = require('./stacks')

/**
 * @typedef {object} Slot
 * @property {() => Held} get
 * @property {(stack: Held) => void} set
 * @property {(stack: Stack) => number} room how many of this item the slot may hold; 0 if it refuses them
 * @property {number} [inventoryIndex] where it lies in the player's inventory
 * @property {boolean} [temporary] its content goes back to the player when the window closes
 * @property {() => boolean} [mayTake] if it can refuse
 * @property {() => void} [onTake] marks a result slot, which is only ever taken whole
 *
 * @typedef {{from: number, to: number, backwards?: boolean}} Range slots from `from` up to, but not including, `to`
 */

/** An open window: its slots, the cursor, and what the client believes them to hold. */
class Menu {
  /** @type {Slot[]} */
  slots = []
  /** @type {Held} */
  carried = null
  /** @type {{kind: number, slots: Set<Slot>} | null} */
  drag = null
  /** @type {((name: string) => void) | null} for an anvil's text box */
  rename = null
  stateId = 0
  /** @type {Held[]} */
  believed = []
  /** @type {Held} */
  believedCarried = null
  /** @type {number[]} */
  believedProperties = []

  /**
   * @param {Player} player
   * @param {object} kind
   * @param {number} kind.id
   * @param {() => boolean} kind.isUsable
   * @param {(index: number, stack: Stack) => Range[]} kind.shiftTargets the first range with room gets the stack
   * @param {() => number[]} [kind.properties] the state of its progress bars
   * @param {(button: number) => void} [kind.press]
   */
  constructor(player, { id, isUsable, shiftTargets, properties = () => [], press = () => {} }) {
    this.player = player
    this.id = id
    this.isUsable = isUsable
    this.shiftTargets = shiftTargets
    this.properties = properties
    this.press = press
  }

  #nextStateId() {
    this.stateId = (this.stateId + 1) & 0x7fff
    return this.stateId
  }

  /** @param {number} index */
  sendSlot(index) {
    this.believed[index] = this.slots[index].get()
    const item = toWire(this.believed[index])
    this.player.send('set_slot', { windowId: this.id, stateId: this.#nextStateId(), slot: index, item })
  }

  #sendProperties() {
    for (const [property, value] of this.properties().entries()) {
      if (value !== this.believedProperties[property])
        this.player.send('craft_progress_bar', { windowId: this.id, property, value })
      this.believedProperties[property] = value
    }
  }

  sendChanges() {
    for (const [index, slot] of this.slots.entries()) {
      if (!sameStack(slot.get(), this.believed[index] ?? null)) this.sendSlot(index)
    }
    this.#sendProperties()
    if (sameStack(this.carried, this.believedCarried)) return
    this.believedCarried = this.carried
    this.player.send('set_cursor_item', { contents: toWire(this.carried) })
  }

  sendEverything() {
    this.believed = this.slots.map((slot) => slot.get())
    this.believedCarried = this.carried
    this.player.send('window_items', {
      windowId: this.id,
      stateId: this.#nextStateId(),
      items: this.believed.map(toWire),
      carriedItem: toWire(this.carried),
    })
    this.believedProperties = []
    this.#sendProperties()
  }

  /**
   * Puts a stack into the player's inventory, and throws what does not fit.
   * @param {Held} stack
   */
  handBack(stack) {
    const left = stack && this.player.inventory.add(stack)
    if (left) toss(this.player, left)
  }

  /** Returns the cursor and the grid to the player, who is left with the plain inventory. */
  close() {
    const { inventory, inventoryMenu } = this.player
    const before = [...inventory.slots]
    this.handBack(this.carried)
    this.carried = null
    this.drag = null
    for (const [index, slot] of this.slots.entries()) {
      if (slot.temporary && slot.get()) {
        this.handBack(slot.get())
        slot.set(null)
      }
      if (slot.inventoryIndex === undefined) continue
      const twin = inventoryMenu.slots.findIndex((other) => other.inventoryIndex === slot.inventoryIndex)
      inventoryMenu.believed[twin] = this.believed[index]
    }
    this.player.menu = inventoryMenu
    for (const [slotId, stack] of inventory.slots.entries()) {
      if (stack !== before[slotId]) this.player.send('set_player_inventory', { slotId, contents: toWire(stack) })
    }
  }
}

exports.Menu = Menu
