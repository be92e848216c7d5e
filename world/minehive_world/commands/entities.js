const { translated } = require('../protocol/text')
const { isInsideEdge, readCoordinate, readPosition } = require('./arguments')
const { CommandError, failure } = require('./reader')
const { oneself, readEntities, readEntity } = require('./selectors')

/**
 * @typedef {import('./index').Command} Command
 * @typedef {import('../world').Entity} Entity
 */

const HIGHEST_TELEPORT = 20_000_000

/**
 * @param {Entity[]} entities
 * @returns {[string, string | number]}
 */
const which = (entities) => (entities.length === 1 ? ['single', entities[0].name] : ['multiple', entities.length])

/** @type {Command} */
function teleport(reader, source) {
  const ahead = () => reader.line.slice(reader.cursor)
  const atPosition = () => /^(~|[\d.-]+ [\d.~-]+ [\d.~-]+( [\d.~-]+ [\d.~-]+)?$|[\d.-]+ [\d.~-]+$)/.test(ahead())
  reader.next()
  const namesTargets =
    !atPosition() &&
    ahead()
      .replace(/\[.*?]/, '')
      .includes(' ')
  const targets = namesTargets ? readEntities(reader, source) : oneself(source, 'entity')
  if (namesTargets) reader.next()

  if (!atPosition() && !/^[\d.-]+ /.test(ahead())) {
    const destination = readEntity(reader, source)
    return () => {
      const entities = targets()
      const { position, yaw, pitch, name } = destination()
      for (const entity of entities) entity.teleport(position, yaw, pitch)
      const [form, who] = which(entities)
      source.report(translated(`commands.teleport.success.entity.${form}`, who, name))
    }
  }

  const position = readPosition(reader, source.position, 'centred')
  const yaw = reader.optional(() => readCoordinate(reader, source.player?.yaw ?? 0, 'exact') % 360)
  const pitch = yaw === undefined ? undefined : readCoordinate(reader.next(), source.player?.pitch ?? 0, 'exact')
  return () => {
    const entities = targets()
    if (!isInsideEdge(position) || Math.abs(position.y) >= HIGHEST_TELEPORT)
      throw failure('commands.teleport.invalidPosition')
    for (const entity of entities) entity.teleport(position, yaw, pitch && Math.max(-90, Math.min(90, pitch)))
    const [form, who] = which(entities)
    const coordinates = position.toArray().map((value) => value.toFixed(6))
    source.report(translated(`commands.teleport.success.location.${form}`, who, ...coordinates))
  }
}

/** @type {Command} */
function kill(reader, source) {
  const targets = reader.optional(() => readEntities(reader, source)) ?? oneself(source, 'entity')
  return () => {
    const entities = targets()
    const items = entities.filter((entity) => entity.type === 'item')
    if (items.length < entities.length) {
      throw new CommandError('Players cannot die in the practice world. For dropped items, use kill @e[type=item]')
    }
    for (const item of items) source.world.removeItem(item)
    const [form, who] = which(items)
    source.report(translated(`commands.kill.success.${form}`, who))
  }
}

module.exports = { teleport, tp: teleport, kill }
