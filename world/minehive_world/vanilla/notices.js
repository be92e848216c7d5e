// What the save's owner is told. The launcher knows these lines by their first words, and passes them on.

const { StartError } = require('../errors')

/** A modded save can hold thousands of unknown names. */
const MOST_NOTICES = 20
/** @type {Set<string>} */
const told = new Set()

/** Names come from the save, and must not start a line of their own. */
const oneLine = (/** @type {string} */ text) => text.replace(/\p{Cc}/gu, ' ')

class UnusableSave extends StartError {
  /** @param {string} reason */
  constructor(reason) {
    super(`Cannot use the save: ${oneLine(reason)}`)
  }
}

/** @param {string} text said once */
function notice(text) {
  if (told.has(text) || told.size > MOST_NOTICES) return
  told.add(text)
  console.error(`In the save: ${told.size > MOST_NOTICES ? 'There is more of this kind, not listed.' : oneLine(text)}`)
}

module.exports = { UnusableSave, notice }
