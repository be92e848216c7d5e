const { chart } = require('../senses/map/chart')
const { face } = require('../senses/vision/face')
const { view } = require('../senses/vision/view')
const { findSite } = require('../skills/build/find-site')
const { readSite } = require('../skills/build/read-site')
const { cells } = require('./cells')
const { gaze } = require('./gaze')
const { entities, nearby } = require('./nearby')
const { observe } = require('./observe')
const { serverCommand } = require('./server-command')
const { worn } = require('./worn')

module.exports = { cells, chart, entities, face, gaze, findSite, nearby, observe, readSite, serverCommand, view, worn }
