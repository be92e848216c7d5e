const { nearby } = require('./nearby')
const { observe } = require('./observe')

module.exports = { nearby, observe }
