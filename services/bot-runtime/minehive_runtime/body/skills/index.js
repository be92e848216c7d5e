const { scoop } = require('./buckets')
const { store, take, viewChest } = require('./chests')
const { collect } = require('./collect')
const { craft } = require('./craft')
const { dig } = require('./dig')
const { discard } = require('./discard')
const { passDoor } = require('./doorway')
const { equip, unequip } = require('./equip')
const { give } = require('./give')
const { follow, go, seekBlock, seekEntity } = require('./go')
const { place } = require('./place')
const { receive } = require('./receive')
const { digDown, surface } = require('./shafts')
const { sleep } = require('./sleep')
const { clearFurnace, smelt } = require('./smelt')
const { use } = require('./use')

module.exports = {
  clearFurnace,
  collect,
  craft,
  dig,
  digDown,
  discard,
  equip,
  follow,
  give,
  go,
  passDoor,
  place,
  receive,
  scoop,
  seekBlock,
  seekEntity,
  sleep,
  smelt,
  store,
  surface,
  take,
  unequip,
  use,
  viewChest,
}
