// The window in which a villager trades: payment 0 and 1, result 2, pack 3 to 29, hotbar 30 to 38.

const { data } = require('../game')
const { distanceToBox } = require('../geometry')
const { packSlots, slotOf } = require('../inventory/layouts')
const { Menu } = require('../inventory/menu')
const { stackLimit, toWire, withCount } = require('../inventory/stacks')
const { careerOf, offersOf, priceOf } = require('./career')

/** @typedef {import('./career').Offer} Offer */

/** A player's reach, and the four blocks that an open window tolerates. */
const REACH = 7

/** @type {(offer: Offer, paid: Held[]) => boolean} */
function isPaid(offer, paid) {
  const price = priceOf(offer)
  return paid.every((stack, i) => (price[i] ? stack?.name === price[i].name && stack.count >= price[i].count : !stack))
}

class MerchantMenu extends Menu {
  /** @type {{slots: Held[]}} */
  #till = { slots: [null, null] }
  #chosen = 0

  /**
   * @param {Player} player
   * @param {number} id
   * @param {Mob} villager
   */
  constructor(player, id, villager) {
    super(player, {
      id,
      isUsable: () =>
        villager.isAlive && player.world.mobs.has(villager) && distanceToBox(player.eye, villager.box) < REACH,
      shiftTargets: (index) => [
        index < 3
          ? { from: 3, to: 39, backwards: index === 2 }
          : index < 30
            ? { from: 30, to: 39 }
            : { from: 3, to: 30 },
      ],
    })
    this.career = careerOf(villager)
    this.slots = [
      ...[0, 1].map((index) => ({ ...slotOf(this.#till, index), temporary: true })),
      { room: () => 0, get: () => this.#deal?.offer.result ?? null, set() {}, onTake: () => this.#settle() },
      ...packSlots(player),
    ]
  }

  /** The offer that what lies in the till pays for, in either order. As in vanilla, choosing the first narrows nothing. */
  get #deal() {
    const offers = offersOf(this.career)
    const eligible = this.#chosen > 0 && this.#chosen < offers.length ? [offers[this.#chosen]] : offers
    for (const order of [
      [0, 1],
      [1, 0],
    ]) {
      const paid = order.map((index) => this.#till.slots[index])
      const offer = eligible.find((each) => isPaid(each, paid))
      if (offer && offer.uses < offer.most) return { offer, order }
    }
    return null
  }

  #settle() {
    const deal = this.#deal
    if (!deal) return
    const { slots } = this.#till
    for (const [i, { count }] of priceOf(deal.offer).entries()) {
      const paid = slots[deal.order[i]]
      slots[deal.order[i]] = paid && withCount(paid, paid.count - count)
    }
    deal.offer.uses++
    this.career.xp += deal.offer.xp
  }

  /** @param {number} index of an offer, whose payment then moves from the pack into the till, a stack of each */
  choose(index) {
    this.#chosen = index
    const [offer, { slots }] = [offersOf(this.career)[index], this.#till]
    if (!offer) return
    for (const [i, stack] of slots.entries()) slots[i] = stack && this.player.inventory.add(stack)
    for (const [i, { name }] of slots.some(Boolean) ? [] : offer.cost.entries()) {
      for (const slot of this.slots.slice(3)) {
        const [stack, paid] = [slot.get(), slots[i]?.count ?? 0]
        const count = stack?.name === name ? Math.min(stack.count, stackLimit(stack) - paid) : 0
        if (!stack || count === 0) continue
        slots[i] = withCount(stack, paid + count)
        slot.set(withCount(stack, stack.count - count))
      }
    }
  }

  sendOffers() {
    /** @param {Stack | undefined} stack */
    const costOf = (stack) =>
      stack && {
        itemId: data.itemsByName[stack.name].id,
        itemCount: stack.count,
        addedComponentCount: 0,
        components: [],
      }
    const trades = offersOf(this.career).map(({ cost, result, uses, most, xp, multiplier, demand }) => ({
      inputItem1: costOf(cost[0]),
      outputItem: toWire(result),
      inputItem2: costOf(cost[1]),
      tradeDisabled: uses >= most,
      nbTradeUses: uses,
      maximumNbTradeUses: most,
      xp,
      specialPrice: 0,
      priceMultiplier: multiplier,
      demand,
    }))
    const { level: villagerLevel, xp: experience } = this.career
    this.player.send('trade_list', {
      windowId: this.id,
      trades,
      villagerLevel,
      experience,
      isRegularVillager: true,
      canRestock: true,
    })
  }
}

exports.MerchantMenu = MerchantMenu
