const { face } = require('../vision/face')
const { view } = require('../vision/view')
const { entities, nearby } = require('./nearby')
const { observe } = require('./observe')
const { worn } = require('./worn')

module.exports = { entities, face, nearby, observe, view, worn }
