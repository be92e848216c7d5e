const { sendTo } = require('../arriving')
const { NETHER, OVERWORLD, counterpart } = require('../dimensions')
const { chunkKeyAt } = require('../geometry')
const { ACROSS, farPortal } = require('./far-side')
const { ALONG, sheetAt } = require('./frame')

const TRAVEL_SOUND = 1032

/** @type {(offset: number, room: number) => number} */
const shareOf = (offset, room) => (room > 0 ? Math.max(0, Math.min(1, offset / room)) : 0)

/**
 * Sends an entity through a portal. It comes out at the same place within the far one.
 * @param {Entity} entity
 * @param {Vec3} block of the portal
 */
function cross(entity, block) {
  const { world, position, box } = entity
  const to = world.enter(world.dimension === NETHER ? OVERWORLD : NETHER)
  const near = sheetAt(world.terrain, block)
  world.portalChunks.add(chunkKeyAt(block))
  const far = farPortal(to, counterpart(position, world.dimension, to.dimension).floored(), near.axis)
  const [width, height] = [box[3] - box[0], box[4] - box[1]]
  const inside = position.minus(near.corner)
  const along = width / 2 + (far.width - width) * shareOf(inside[near.axis] - width / 2, near.width - width)
  const up = Math.max(0, far.height - height) * shareOf(inside.y, near.height - height)
  const middle = far.corner.plus(ALONG[far.axis].scaled(along)).offset(0, up, 0)
  const across = ACROSS[far.axis].scaled(inside.dot(ACROSS[near.axis]))
  const shift = middle.plus(across).minus(position).toArray()
  const hasRoom = to.terrain.hasRoomFor(box.map((edge, i) => edge + shift[i % 3]))
  const arrival = middle.plus(hasRoom ? across : ACROSS[far.axis].scaled(0.5))
  sendTo(entity, to, arrival, entity.yaw + (far.axis === near.axis ? 0 : 90))
  if (entity.kind === 'player')
    entity.send('world_event', { effectId: TRAVEL_SOUND, location: { x: 0, y: 0, z: 0 }, data: 0, global: false })
}

module.exports = { cross }
