const zombie = require('./zombie')

/** @type {import('../species').Monster} */
module.exports = { ...zombie, drownsInto: undefined }
