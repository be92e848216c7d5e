const { face } = require('../vision/face')
const { view } = require('../vision/view')
const { cells } = require('./cells')
const { entities, nearby } = require('./nearby')
const { observe } = require('./observe')
const { worn } = require('./worn')

module.exports = { cells, entities, face, nearby, observe, view, worn }
