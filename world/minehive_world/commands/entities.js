const { sendTo } = require('../arriving')
const { translated } = require('../protocol/text')
const { isInsideEdge, readCoordinate, readPosition } = require('./arguments')
const { failure } = require('./reader')
const { oneself, readEntities, readEntity, which } = require('./selectors')

const HIGHEST_TELEPORT = 20_000_000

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
      const { world, position, yaw, pitch, name } = destination()
      for (const entity of entities) sendTo(entity, world, position, yaw, pitch)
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
    for (const entity of entities)
      sendTo(entity, source.world, position, yaw, pitch && Math.max(-90, Math.min(90, pitch)))
    const [form, who] = which(entities)
    const coordinates = position.toArray().map((value) => value.toFixed(6))
    source.report(translated(`commands.teleport.success.location.${form}`, who, ...coordinates))
  }
}

module.exports = { teleport, tp: teleport }
