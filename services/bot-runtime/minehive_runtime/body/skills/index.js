const { lay } = require('./build/lay')
const { place } = require('./build/place')
const { hunt, tend } = require('./gather/animals')
const { dig } = require('./gather/dig')
const { gather, harvest, sow } = require('./gather/farming')
const { prospect } = require('./gather/prospect')
const { give } = require('./give/give')
const { receive } = require('./give/receive')
const { passDoor } = require('./go/doorway')
const { follow, go, seekBlock, seekEntity } = require('./go/go')
const { explore, inspect } = require('./go/scouting')
const { digDown, surface } = require('./go/shafts')
const { craft } = require('./make/craft')
const { load, unload } = require('./make/furnace')
const { clearFurnace, smelt } = require('./make/smelt')
const { shiftAtChest, store, take, viewChest } = require('./store/chests')
const { discard } = require('./store/discard')
const { jettison } = require('./store/jettison')
const { recount } = require('./store/recount')
const { scoop } = require('./use/buckets')
const { equip, unequip } = require('./use/equip')
const { sleep } = require('./use/sleep')
const { use } = require('./use/use')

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
