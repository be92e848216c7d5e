const { collect } = require('./collect')
const { craft } = require('./craft')
const { dig } = require('./dig')
const { equip } = require('./equip')
const { give } = require('./give')
const { go } = require('./go')
const { place } = require('./place')
const { receive } = require('./receive')

module.exports = { collect, craft, dig, equip, give, go, place, receive }
