const { addLevels, addPoints, pointsToNext } = require('../living/experience')
const { translated } = require('../protocol/text')
const { readPlayers, which } = require('./selectors')

/** @type {Command} */
function add(reader, source) {
  const targets = readPlayers(reader.next(), source)
  const amount = reader.next().integer(-(2 ** 31))
  const unit = reader.optional(() => reader.literal('points', 'levels')) ?? 'points'
  return () => {
    const players = targets()
    for (const player of players) (unit === 'levels' ? addLevels : addPoints)(player, amount)
    const [form, who] = which(players)
    source.report(translated(`commands.experience.add.${unit}.success.${form}`, amount, who))
  }
}

/** @type {Command} */
function query(reader, source) {
  const targets = readPlayers(reader.next(), source)
  const unit = reader.next().literal('points', 'levels')
  return () => {
    const [{ name, experience }] = targets()
    const points = Math.round(experience.progress * pointsToNext(experience.level))
    source.answer(translated(`commands.experience.query.${unit}`, name, unit === 'levels' ? experience.level : points))
  }
}

/** @type {Command} */
const experience = (reader, source) => (reader.next().literal('add', 'query') === 'add' ? add : query)(reader, source)

module.exports = { experience, xp: experience }
