const { lay } = require('../building/lay')
const { scoop } = require('./buckets')
const { shiftAtChest, store, take, viewChest } = require('./chests')
const { craft } = require('./craft')
const { dig } = require('./dig')
const { discard } = require('./discard')
const { passDoor } = require('./doorway')
const { equip, unequip } = require('./equip')
const { gather, harvest, sow } = require('./farming')
const { load, unload } = require('./furnace')
const { give } = require('./give')
const { follow, go, seekBlock, seekEntity } = require('./go')
const { hunt, tend } = require('./herding')
const { jettison } = require('./jettison')
const { place } = require('./place')
const { prospect } = require('./prospect')
const { receive } = require('./receive')
const { recount } = require('./recount')
const { explore, inspect } = require('./scouting')
const { digDown, surface } = require('./shafts')
const { sleep } = require('./sleep')
const { clearFurnace, smelt } = require('./smelt')
const { use } = require('./use')

module.exports = {
  clearFurnace,
  collect: gather,
  craft,
  dig,
  digDown,
  discard,
  equip,
  explore,
  follow,
  give,
  go,
  harvest,
  hunt,
  inspect,
  jettison,
  lay,
  load,
  passDoor,
  place,
  prospect,
  receive,
  recount,
  scoop,
  seekBlock,
  seekEntity,
  shiftAtChest,
  sleep,
  smelt,
  sow,
  store,
  surface,
  take,
  tend,
  unequip,
  unload,
  use,
  viewChest,
}
