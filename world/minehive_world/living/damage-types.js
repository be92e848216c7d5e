const { registries } = require('../protocol/registries')
const { tagged } = require('../protocol/tags')

/**
 * @typedef {object} DamageType
 * @property {number} id
 * @property {string} message the last part of its death message's key
 * @property {number} exhaustion
 * @property {boolean} alwaysScales with the difficulty, and not only when a mob deals it
 * @property {(tag: string) => boolean} is
 */

/** @type {Record<string, DamageType>} */
const DAMAGE_TYPES = Object.fromEntries(
  registries['minecraft:damage_type'].entries.map(({ key, value: { value: fields } }, id) => [
    key.replace('minecraft:', ''),
    {
      id,
      message: fields.message_id.value,
      exhaustion: fields.exhaustion.value,
      alwaysScales: fields.scaling.value === 'always',
      is: (/** @type {string} */ tag) => Boolean(tagged('damage_type', tag)?.has(id)),
    },
  ]),
)

module.exports = { DAMAGE_TYPES }
