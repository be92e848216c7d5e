const { entities, nearby } = require('./nearby')
const { observe } = require('./observe')
const { worn } = require('./worn')

module.exports = { entities, nearby, observe, worn }
