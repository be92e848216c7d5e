const nbt = require('prismarine-nbt')
const { data } = require('../game')

/** @typedef {string | {translate: string, with?: Text[], color?: string}} Text */

/** @type {(key: string, ...values: (Text | number)[]) => Exclude<Text, string>} */
const translated = (key, ...values) => ({
  translate: key,
  with: values.map((value) => (typeof value === 'number' ? String(value) : value)),
})

/**
 * The text in English, as a console shows it.
 * @param {Text} text
 * @returns {string}
 */
function toPlain(text) {
  if (typeof text === 'string') return text
  const values = (text.with ?? []).map(toPlain)
  let next = 0
  return data.language[text.translate].replace(/%(?:(\d)\$)?s/g, (_, place) => values[place ? place - 1 : next++])
}

/**
 * @param {Text} text
 * @returns {any}
 */
function toNbt(text) {
  // The NBT library writes plain UTF-8, whose four-byte characters Java refuses to read.
  if (typeof text === 'string')
    return nbt.comp({ text: nbt.string(text.replace(/[\u{10000}-\u{10ffff}]/gu, '\ufffd')) })
  const values = text.with?.map((value) => toNbt(value).value) ?? []
  return nbt.comp({
    translate: nbt.string(text.translate),
    ...(values.length > 0 && { with: nbt.list({ type: 'compound', value: values }) }),
    ...(text.color && { color: nbt.string(text.color) }),
  })
}

/** @param {any} name JSON text until 1.21.4, and then plain text or a component */
function plainName(name) {
  let component = name
  try {
    component = JSON.parse(name)
  } catch {}
  return String(component?.text ?? component ?? '')
}

module.exports = { plainName, translated, toPlain, toNbt }
