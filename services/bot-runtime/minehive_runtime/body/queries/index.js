const { findSite } = require('../building/finding')
const { readSite } = require('../building/reading')
const { chart } = require('../map/chart')
const { face } = require('../vision/face')
const { view } = require('../vision/view')
const { cells } = require('./cells')
const { gaze } = require('./gaze')
const { entities, nearby } = require('./nearby')
const { observe } = require('./observe')
const { serverCommand } = require('./server-command')
const { worn } = require('./worn')

module.exports = { cells, chart, entities, face, gaze, findSite, nearby, observe, readSite, serverCommand, view, worn }
