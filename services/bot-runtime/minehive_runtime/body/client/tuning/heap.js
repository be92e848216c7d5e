// V8 would soon give new objects 32 MB. That pays for many bots, and for a few it is a quarter of the process.

const v8 = require('node:v8')

const FEW_BOTS = 6

let growthFactor = 2

/** @param {number} bots how many this process hosts */
function fitHeapTo(bots) {
  const wanted = bots > FEW_BOTS ? 2 : 1
  // Later versions size that space in another way.
  if (wanted === growthFactor || !process.versions.v8.startsWith('12.')) return
  growthFactor = wanted
  v8.setFlagsFromString(`--semi-space-growth-factor=${wanted}`)
}

module.exports = { fitHeapTo }
