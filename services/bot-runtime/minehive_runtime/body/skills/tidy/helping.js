// A bot that is through with its own marks takes over those that another would be long in getting back to.

const { isSlight } = require('../../world/mark-book')
const { feetIn } = require('../../world/terrain/sight')

/** What is this near to its owner stays with it. */
const OWN_BLOCKS = 16
/** A tree, its pillar and its stump go together. */
const SPOT_BLOCKS = 8

/** @typedef {import('../../world/mark-book').Mark} Mark */

/** @type {(body: BotBody, mark: Mark) => number} */
const distance = ({ bot }, mark) => bot.entity.position.xzDistanceTo(feetIn(mark))

/** @type {(body: BotBody, isOpen: (mark: Mark) => boolean) => boolean} false if no other bot has a spot to give */
function takeOverSpot(body, isOpen) {
  if (body.marks.isPosted) return false
  const offers = body.siblings.flatMap((owner) =>
    owner.marks.onOffer
      .filter((mark) => !isSlight(mark) && distance(owner, mark) > OWN_BLOCKS && isOpen(mark))
      .map((mark) => ({ owner, mark })),
  )
  const [nearest] = offers.sort((a, b) => distance(body, a.mark) - distance(body, b.mark))
  if (!nearest) return false
  const { marks } = nearest.owner
  const spot = marks.onOffer.filter((mark) => feetIn(mark).xzDistanceTo(feetIn(nearest.mark)) <= SPOT_BLOCKS)
  body.marks.takeOver(marks, spot)
  return true
}

module.exports = { takeOverSpot }
